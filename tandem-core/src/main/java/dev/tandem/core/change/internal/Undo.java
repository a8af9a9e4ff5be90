package dev.tandem.core.change.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.tandem.core.change.UndoException;
import dev.tandem.core.internal.files.AtomicFiles;
import dev.tandem.core.internal.files.Folders;
import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.core.internal.workspace.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts changed files back: all of them, or none. */
final class Undo {
    private static final String EDITED = "it has been changed since";

    private final Workspace workspace;

    /** Files that were created come first, since one may stand where a folder was, or the reverse. */
    private final List<Change> pending;

    private final Set<Path> created;

    Undo(Workspace workspace, List<Change> changes) {
        this.workspace = workspace;
        this.pending = changes.stream()
                .filter(change -> !change.before().holdsAt(workspace, change.path()))
                .sorted(Comparator.comparing(change -> change.before().exists()))
                .toList();
        this.created = pending.stream()
                .filter(change -> !change.before().exists())
                .map(this::file)
                .collect(Collectors.toSet());
    }

    List<String> run() {
        Map<String, String> conflicts = new HashMap<>();
        pending.forEach(change -> conflict(change).ifPresent(cause -> conflicts.put(change.path(), cause)));
        if (!conflicts.isEmpty()) {
            throw new UndoException(conflicts);
        }
        Deque<Change> done = new ArrayDeque<>();
        for (Change change : pending) {
            try {
                // Checked again at the last moment, since an editor may save at any time.
                if (!change.after().holdsAt(workspace, change.path())) {
                    throw new IOException(EDITED);
                }
                done.push(change);
                put(file(change), change.before());
            } catch (IOException e) {
                redo(done, e);
                throw new UndoException(
                        Map.of(change.path(), EDITED.equals(e.getMessage()) ? EDITED : "it cannot be written: " + e));
            }
        }
        return pending.stream().map(Change::path).sorted().toList();
    }

    private void redo(Deque<Change> done, IOException cause) {
        for (Change change : done) {
            try {
                if (!change.after().holdsAt(workspace, change.path())) {
                    put(file(change), change.after());
                }
            } catch (IOException e) {
                cause.addSuppressed(e);
                throw new UncheckedIOException(
                        "The undo stopped part way. Remove the cause and repeat it: " + cause, cause);
            }
        }
    }

    private Optional<String> conflict(Change change) {
        if (change.mixed()) {
            return Optional.of("someone else also changed it during the run");
        } else if (!change.after().holdsAt(workspace, change.path())) {
            return Optional.of(EDITED);
        } else if (change.before().content().isEmpty()) {
            return Optional.of("no copy of its earlier content was kept");
        } else if (change.after().content().isEmpty()) {
            // It may have been moved here from outside, and be the only copy.
            return Optional.of("no copy of its present content was kept, so put it back by hand");
        }
        return change.after().exists() ? Optional.empty() : obstacle(file(change));
    }

    /** What keeps a deleted file from coming back, and will still be there when the created files are gone. */
    private Optional<String> obstacle(Path file) {
        Path at = workspace.root();
        for (Path name : workspace.root().relativize(file)) {
            at = at.resolve(name);
            if (created.contains(at) || !Files.exists(at, NOFOLLOW_LINKS)) {
                return Optional.empty();
            } else if (!Folders.isFolder(at)) {
                return Optional.of(workspace.relative(at) + " is no longer a folder");
            }
        }
        try (Stream<Path> below = Files.walk(file)) {
            return below.allMatch(path -> created.contains(path) || Folders.isFolder(path))
                    ? Optional.empty()
                    : Optional.of("a folder with other files is in its place");
        } catch (IOException | UncheckedIOException e) {
            return Optional.of("a folder that cannot be read is in its place");
        }
    }

    private void put(Path file, FileState state) throws IOException {
        byte[] content = state.content().orElseThrow();
        if (state.kind() != FileState.Kind.FILE || !Files.isRegularFile(file, NOFOLLOW_LINKS)) {
            remove(file);
        }
        if (!state.exists()) {
            removeEmptyParents(file);
            return;
        }
        Files.createDirectories(Folders.parent(file));
        if (state.kind() == FileState.Kind.LINK) {
            Files.createSymbolicLink(file, file.getFileSystem().getPath(new String(content, UTF_8)));
        } else if (state.permissions().isEmpty()) {
            AtomicFiles.replaceUserFile(file, content);
        } else {
            // A missing or read-only file is private until it has its own permissions again.
            if (!Files.isWritable(Folders.createPrivateFile(file))) {
                Folders.makePrivate(file);
            }
            AtomicFiles.replaceUserFile(file, content);
            if (!Files.getPosixFilePermissions(file).equals(PosixFilePermissions.fromString(state.permissions()))) {
                Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(state.permissions()));
            }
        }
    }

    /** Removes a file, a link, or a tree of empty folders. */
    private static void remove(Path path) throws IOException {
        if (Folders.isFolder(path)) {
            for (Path entry : Folders.entries(path)) {
                if (Folders.isFolder(entry)) {
                    remove(entry);
                }
            }
        }
        Files.deleteIfExists(path);
    }

    private void removeEmptyParents(Path file) throws IOException {
        for (Path folder = Folders.parent(file);
                !folder.equals(workspace.root()) && Folders.entries(folder).isEmpty();
                folder = Folders.parent(folder)) {
            Files.deleteIfExists(folder);
        }
    }

    private Path file(Change change) {
        return FileNames.resolve(workspace.root(), change.path());
    }
}
