package dev.tandem.core.internal.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/**
 * A folder whose files may be listed and read, and nothing outside it. Methods that can take long throw {@link
 * CancellationException} when their thread is interrupted.
 */
public final class Workspace {
    private static final int MAX_LINKS = 40;
    private static final Duration LISTING_LIMIT = Duration.ofSeconds(20);

    private final Path root;

    private Workspace(Path root) {
        this.root = root;
    }

    /** Opens a folder. Anything else is an {@link IllegalArgumentException}. */
    public static Workspace at(Path root) {
        if (!Files.isDirectory(root)) {
            String fault = Files.exists(root) ? "is not a directory" : "does not exist";
            throw new IllegalArgumentException("repository root %s: %s".formatted(fault, root));
        }
        try {
            return new Workspace(root.toRealPath());
        } catch (IOException e) {
            throw new UncheckedIOException("failed to read metadata for " + root, e);
        }
    }

    /** Absolute, with links resolved. */
    public Path root() {
        return root;
    }

    public Git git() {
        return new Git(root);
    }

    /** What git sees, sorted by path: tracked, or untracked and not ignored, submodules included. */
    public List<Entry> list() {
        return new Listing(root, path -> true).run();
    }

    /**
     * Like {@link #list()}, but gives up on a folder as big as a whole disk.
     *
     * @param ignored if given, is told of each ignored file and folder, but not of what is in such a folder
     */
    public List<Entry> listInTime(Optional<Consumer<String>> ignored) throws TimeoutException {
        FutureTask<List<Entry>> listing = new FutureTask<>(() -> new Listing(root, path -> true).run(ignored));
        Thread thread = new Thread(listing, "tandem-listing");
        thread.setDaemon(true);
        thread.start();
        try {
            return listing.get(LISTING_LIMIT.toSeconds(), TimeUnit.SECONDS);
        } catch (TimeoutException e) {
            throw new TimeoutException("%s took over %d s to list".formatted(root, LISTING_LIMIT.toSeconds()));
        } catch (ExecutionException e) {
            throw new IllegalStateException("Cannot list %s: %s".formatted(root, e.getCause()), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted while listing " + root);
        } finally {
            listing.cancel(true);
        }
    }

    /** Tells the visitor where {@link #list()} looks. */
    public void visitFolders(FolderVisitor visitor) {
        new Listing(root, path -> true).visitFolders(visitor);
    }

    /** The part of {@link #list()} that is at or below the given relative paths. */
    public List<Entry> list(Collection<String> paths) {
        Set<String> tops = Set.copyOf(paths);
        Set<String> ancestors = new HashSet<>();
        for (String path : tops) {
            for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
                ancestors.add(path.substring(0, slash));
            }
        }
        return new Listing(root, path -> ancestors.contains(path) || isWithin(path, tops))
                .run().stream().filter(entry -> isWithin(entry.path(), tops)).toList();
    }

    /** Whether the relative path is one of {@code tops} or lies below one. The empty path is the root. */
    public static boolean isWithin(String path, Set<String> tops) {
        for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
            if (tops.contains(path.substring(0, end))) {
                return true;
            }
        }
        return tops.contains("");
    }

    /** What is at a relative path now, ignored or not; empty if nothing is, or if the way there leads through a link. */
    public Optional<Entry> stat(String path) {
        return new Listing(root, any -> true).stat(path);
    }

    /** Like {@link #stat}, but quicker, because it does not check for links on the way. For detecting changes to a known file. */
    public Optional<Entry> quickStat(String path) {
        try {
            return Optional.of(Entry.of(path, FileNames.resolve(root, path)));
        } catch (IOException | InvalidPathException e) {
            return Optional.empty();
        }
    }

    /** Up to {@code maxBytes} of a regular file, never through a link. */
    public byte[] read(String path, int maxBytes) throws IOException {
        Path file = FileNames.resolve(root, path);
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                || !file.toRealPath().startsWith(root)) {
            throw new IOException(path + " is not a regular file of the workspace");
        }
        try (InputStream in = Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS)) {
            return in.readNBytes(maxBytes);
        }
    }

    /** Whether git ignores the relative path, which need not exist. False outside a git repository. */
    public boolean isIgnored(String path) {
        return git().run(("./" + path + "\0").getBytes(UTF_8), List.of("check-ignore", "-z", "--stdin"))
                .isPresent();
    }

    /**
     * Where a relative or absolute path really leads, once links are followed, dangling ones included. It need not
     * exist.
     *
     * @throws OutsideWorkspaceException if that is not the root or below it
     * @throws java.nio.file.InvalidPathException if the text cannot be a path
     */
    public Path confine(String path) {
        Path given = FileNames.resolve(root, path);
        Deque<Path> rest = new ArrayDeque<>();
        given.forEach(rest::addLast);
        Path at = rootOf(given, path);
        int links = 0;
        try {
            while (!rest.isEmpty()) {
                Path next = at.resolve(rest.removeFirst()).normalize();
                if (!FileNames.isOrdinary(root, Objects.toString(next.getFileName(), ""))) {
                    throw new InvalidPathException(path, "Windows would open a device or a file of another name");
                }
                if (!Files.isSymbolicLink(next)) {
                    at = Files.exists(next) ? next.toRealPath() : next;
                    continue;
                }
                if (++links > MAX_LINKS) {
                    throw new IllegalArgumentException(path + " leads into a loop of links");
                }
                Path target = at.resolve(Files.readSymbolicLink(next));
                for (int i = target.getNameCount() - 1; i >= 0; i--) {
                    rest.addFirst(target.getName(i));
                }
                at = rootOf(target, path);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("failed to read metadata for " + path, e);
        }
        if (!at.startsWith(root)) {
            throw new OutsideWorkspaceException(path, root);
        }
        return at;
    }

    /** Windows signs in to a network share as soon as a path on it is looked at, so no other share is. */
    private Path rootOf(Path absolute, String given) {
        Path top = Optional.ofNullable(absolute.getRoot()).orElse(root);
        if (top.toString().startsWith("\\\\") && !root.startsWith(top)) {
            throw new OutsideWorkspaceException(given, root);
        }
        return top;
    }

    /** The name that listings give to a path that {@link #confine} returned; empty for the root. */
    public String relative(Path confined) {
        return FileNames.relative(root, confined);
    }
}
