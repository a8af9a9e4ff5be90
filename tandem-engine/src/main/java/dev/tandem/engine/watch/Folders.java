package dev.tandem.engine.watch;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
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
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The watches on one tree. Every folder with an indexed file at or below it is watched. Any other is empty or ignored,
 * and only the top of it is watched: enough to see a first file arrive, without a watch for all of {@code
 * node_modules}.
 */
final class Folders implements AutoCloseable {
    /** How many folders are watched in each subtree that has no indexed file. */
    private static final int SPARE_WATCHES = 24;

    /**
     * What changed in one folder.
     *
     * @param reshapes whether other folders may now need watching
     * @param isLost whether anything at all may have changed
     */
    record Report(Set<String> paths, boolean reshapes, boolean isLost) {
        static final Report LOST = new Report(Set.of(), true, true);
    }

    private final Path root;
    private final Consumer<String> warn;
    private final WatchService service;
    private final Map<Path, WatchKey> keys = new ConcurrentHashMap<>();
    private volatile Set<Path> indexed = Set.of();
    private boolean warned;

    Folders(Path root, Consumer<String> warn) throws IOException {
        this.root = root;
        this.warn = warn;
        this.service = root.getFileSystem().newWatchService();
    }

    /** Watches the folders that these indexed files call for, and no others. Gives those that are newly watched. */
    Set<String> watch(List<String> files) {
        indexed = foldersOf(files);
        Set<Path> wanted = new TreeSet<>(indexed);
        for (Path folder : indexed) {
            subfolders(folder).stream()
                    .filter(child -> !indexed.contains(child))
                    .forEach(child -> wanted.addAll(top(child)));
        }
        keys.forEach((folder, key) -> {
            if (!wanted.contains(folder) || !key.isValid()) {
                forget(folder);
            }
        });
        Set<String> added = new HashSet<>();
        for (Path folder : wanted) {
            if (!keys.containsKey(folder) && register(folder)) {
                added.add(relative(folder));
            }
        }
        return added;
    }

    private Set<Path> foldersOf(List<String> files) {
        Set<String> names = new HashSet<>();
        for (String file : files) {
            int slash = file.lastIndexOf('/');
            while (slash > 0 && names.add(file.substring(0, slash))) {
                slash = file.lastIndexOf('/', slash - 1);
            }
        }
        Set<Path> folders = new HashSet<>(Set.of(root));
        for (String name : names) {
            try {
                folders.add(root.resolve(name));
            } catch (InvalidPathException notInThisLocale) {
                // It is still found by listing its parent.
            }
        }
        return folders;
    }

    private static List<Path> top(Path subtree) {
        List<Path> found = new ArrayList<>(List.of(subtree));
        for (int i = 0; i < found.size() && found.size() < SPARE_WATCHES; i++) {
            found.addAll(subfolders(found.get(i)));
        }
        return found.subList(0, Math.min(found.size(), SPARE_WATCHES));
    }

    private static List<Path> subfolders(Path folder) {
        try (Stream<Path> children = Files.list(folder)) {
            return children.filter(child -> !child.endsWith(".git") && isFolder(child))
                    .sorted()
                    .toList();
        } catch (IOException | UncheckedIOException goneOrUnreadable) {
            return List.of();
        }
    }

    private static boolean isFolder(Path path) {
        return Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS);
    }

    private boolean register(Path folder) {
        try {
            WatchKey key = folder.register(
                    service,
                    StandardWatchEventKinds.ENTRY_CREATE,
                    StandardWatchEventKinds.ENTRY_MODIFY,
                    StandardWatchEventKinds.ENTRY_DELETE);
            keys.put(folder, key);
            return true;
        } catch (NoSuchFileException | NotDirectoryException | AccessDeniedException goneOrUnreadable) {
            return false;
        } catch (IOException e) {
            if (!warned) {
                warned = true;
                warn.accept(
                        "Cannot watch %s (%s). Changes there will be found late.".formatted(folder, e.getMessage()));
            }
            return false;
        }
    }

    private void forget(Path folder) {
        Optional.ofNullable(keys.remove(folder)).ifPresent(WatchKey::cancel);
    }

    /** What has been reported so far. This never waits. */
    List<Report> drain() {
        List<WatchKey> signalled = new ArrayList<>();
        for (WatchKey key = service.poll(); key != null; key = service.poll()) {
            signalled.add(key);
        }
        return signalled.stream().map(this::read).toList();
    }

    private Report read(WatchKey key) {
        Path folder = (Path) key.watchable();
        List<WatchEvent<?>> events = key.pollEvents();
        boolean reshapes = !key.reset();
        Set<String> paths = new HashSet<>();
        for (WatchEvent<?> event : events) {
            if (!(event.context() instanceof Path name)) {
                return Report.LOST;
            }
            Path path = folder.resolve(name);
            paths.add(relative(path));
            if (event.kind().equals(StandardWatchEventKinds.ENTRY_DELETE) && keys.containsKey(path)) {
                // A watch follows a folder that is moved, but goes on reporting under the old name.
                keys.keySet().stream().filter(below -> below.startsWith(path)).forEach(this::forget);
                reshapes = true;
            }
            reshapes |= name.endsWith(".gitignore")
                    || (event.kind().equals(StandardWatchEventKinds.ENTRY_CREATE) && isFolder(path));
        }
        return new Report(paths, reshapes, false);
    }

    private String relative(Path path) {
        return "./" + root.relativize(path).toString().replace(File.separatorChar, '/');
    }

    @Override
    public void close() throws IOException {
        service.close();
    }
}
