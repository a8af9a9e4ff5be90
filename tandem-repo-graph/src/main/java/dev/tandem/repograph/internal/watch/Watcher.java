package dev.tandem.repograph.internal.watch;

import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.core.internal.workspace.FolderVisitor;
import dev.tandem.core.internal.workspace.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Watches a workspace's folders, and the files from which git decides what to list. For one thread at a time. */
final class Watcher implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Watcher.class.getName());

    /** Others, such as network shares and the folders that a virtual machine shares, can change with no event. */
    private static final Set<String> LOCAL_FILE_SYSTEMS =
            Set.of("ext2", "ext3", "ext4", "xfs", "btrfs", "zfs", "f2fs", "bcachefs", "tmpfs", "overlay");

    /** Names in any folder that decide which files are listed. */
    private static final Set<String> LISTING_RULES = Set.of(".gitignore", ".gitmodules", ".git");

    private final Workspace workspace;
    private final Path root;
    private @Nullable EventQueue events;
    private @Nullable Object rootIdentity;

    /** By each folder's device and inode, which a watch follows through renames. */
    private final Map<Object, WatchKey> keys = new HashMap<>();

    private final Map<WatchKey, String> folders = new HashMap<>();
    private final Set<String> folderPaths = new HashSet<>();

    /** For the folders that hold {@link GitInputs}, the names that matter there. */
    private final Map<WatchKey, Set<Path>> gitInputs = new HashMap<>();

    private final Set<Object> localDevices = new HashSet<>();

    Watcher(Workspace workspace) {
        this.workspace = workspace;
        root = workspace.root();
    }

    /**
     * Watches the folders as they are now. The caller scans the tree next.
     *
     * @return false where changes would be reported late or not at all: off Linux, off a local disk, or past a system limit
     */
    boolean watch() {
        // The JDK polls on macOS, and Windows does not order the events of different folders.
        if (!"Linux".equals(System.getProperty("os.name"))) {
            return false;
        }
        try {
            events = events == null ? EventQueue.open() : events;
            watchAll();
            return true;
        } catch (IOException | UncheckedIOException | InvalidPathException | UnsupportedOperationException e) {
            LOG.log(Level.DEBUG, () -> "Cannot watch " + root + ", so each query scans it", e);
            close();
            return false;
        }
    }

    private void watchAll() throws IOException {
        rootIdentity = identity(root);
        folders.clear();
        folderPaths.clear();
        gitInputs.clear();
        localDevices.clear();
        workspace.visitFolders(new FolderVisitor() {
            @Override
            public void repository(String folder) {
                GitInputs.of(FileNames.resolve(root, folder)).forEach(Watcher.this::watchGitInput);
            }

            @Override
            public void folder(String folder) {
                watchFolder(folder);
            }
        });
        keys.values().stream()
                .filter(key -> !folders.containsKey(key) && !gitInputs.containsKey(key))
                .forEach(WatchKey::cancel);
        keys.values().removeIf(key -> !key.isValid());
    }

    private void watchFolder(String folder) {
        Path path = FileNames.resolve(root, folder);
        try {
            if (localDevices.add(Files.getAttribute(path, "unix:dev"))
                    && !LOCAL_FILE_SYSTEMS.contains(Files.getFileStore(path).type())) {
                throw new IOException(path + " is not on a local disk");
            }
            if (folders.put(keyOf(path), folder) != null) {
                throw new IOException(path + " is mounted twice, and only one of its paths would be reported");
            }
            folderPaths.add(folder);
        } catch (NoSuchFileException | NotDirectoryException gone) {
            // The watch on its parent has reported that.
        } catch (IOException e) {
            if (!(e instanceof AccessDeniedException) || Files.isExecutable(path)) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** Registering costs a round trip to the JDK's thread, so a folder that is watched already keeps its key. */
    private WatchKey keyOf(Path folder) throws IOException {
        Object identity = identity(folder);
        WatchKey key = keys.get(identity);
        if (key == null || !key.isValid()) {
            key = Objects.requireNonNull(events).watch(folder);
            keys.put(identity, key);
        }
        return key;
    }

    /** Watches the nearest folder above the file that exists, and likewise for the target of a link. */
    private void watchGitInput(Path file) {
        try {
            Path child = file;
            Path folder = file.getParent();
            for (; folder != null && !Files.isDirectory(folder); folder = folder.getParent()) {
                child = folder;
            }
            if (folder != null && Files.isReadable(folder)) {
                gitInputs.computeIfAbsent(keyOf(folder), key -> new HashSet<>()).add(child.getFileName());
            }
            if (Files.isSymbolicLink(file) && Files.exists(file)) {
                watchGitInput(file.toRealPath());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * The files that have changed, come or gone between the last call and this one. Empty if more may have
     * changed, such as folders or ignore rules; the caller then calls {@link #watch} again, as after an exception.
     *
     * @param isListed whether a path was in the last listing. Edits to other files, such as logs, are left out
     */
    Optional<Set<String>> changes(Predicate<String> isListed) {
        if (events == null) {
            return Optional.empty();
        }
        Set<String> paths = new HashSet<>();
        boolean known = true;
        try {
            for (WatchKey key : events.drain()) {
                known &= key.pollEvents().stream().allMatch(event -> collect(key, event, isListed, paths));
                known &= key.reset();
            }
            // A watch moves with its folder, and nothing reports that the root was moved.
            return known && identity(root).equals(rootIdentity) ? Optional.of(paths) : Optional.empty();
        } catch (IOException e) {
            close();
            return Optional.empty();
        } catch (InterruptedException e) {
            close();
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted");
        }
    }

    /** False if the event may concern more than one file. */
    private boolean collect(WatchKey key, WatchEvent<?> event, Predicate<String> isListed, Set<String> paths) {
        if (!(event.context() instanceof Path name)
                || gitInputs.getOrDefault(key, Set.of()).contains(name)) {
            return false;
        }
        String folder = folders.get(key);
        if (folder == null) {
            return true;
        }
        Path file = FileNames.resolve(root, folder).resolve(name);
        String path = FileNames.relative(root, file);
        if (!event.kind().equals(StandardWatchEventKinds.ENTRY_MODIFY) || isListed.test(path)) {
            paths.add(path);
        }
        return !LISTING_RULES.contains(name.toString())
                && !folderPaths.contains(path + "/")
                && !Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS);
    }

    private static Object identity(Path folder) throws IOException {
        return Objects.requireNonNull(
                Files.readAttributes(folder, BasicFileAttributes.class).fileKey());
    }

    /** Drops every watch, until the next {@link #watch}. */
    @Override
    public void close() {
        try (EventQueue unused = events) {
            events = null;
            keys.clear();
        } catch (IOException e) {
            LOG.log(Level.DEBUG, "Cannot close the watches on " + root, e);
        }
    }
}
