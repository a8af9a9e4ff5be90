package dev.tandem.core.fleet;

import dev.tandem.core.internal.files.AtomicFiles;
import dev.tandem.core.internal.files.Blobs;
import dev.tandem.core.internal.files.Digests;
import dev.tandem.core.internal.files.Folders;
import dev.tandem.core.internal.workspace.Entry;
import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.core.internal.workspace.OutsideWorkspaceException;
import dev.tandem.core.internal.workspace.SecretFiles;
import dev.tandem.core.internal.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The files of a snapshot. Each content is stored once in its folder, under its SHA-256.
 *
 * @param files sorted by path
 * @param skipped why each of these paths was not saved
 */
record SavedFiles(Path folder, Map<String, Saved> files, List<String> deleted, Map<String, String> skipped) {
    private static final int MAX_FILE_BYTES = 32 << 20;
    private static final long MAX_TOTAL_BYTES = 512L << 20;
    private static final String BLOBS = "files";

    record Saved(String sha256, boolean executable) {}

    /** Copies the files into the snapshot's folder. */
    static SavedFiles save(Path folder, Path directory, List<String> paths) throws IOException {
        Blobs blobs = new Blobs(Folders.createPrivate(folder.resolve(BLOBS)));
        SavedFiles saved = new SavedFiles(folder, new TreeMap<>(), new ArrayList<>(), new TreeMap<>());
        if (!Files.isDirectory(directory)) {
            paths.forEach(path -> saved.skipped.put(path, "the working directory is gone"));
            return saved;
        }
        Workspace workspace = Workspace.at(directory);
        long total = 0;
        for (String path : paths) {
            Path file = FileNames.resolve(workspace.root(), path);
            if (Files.notExists(file, LinkOption.NOFOLLOW_LINKS)) {
                saved.deleted.add(path);
                continue;
            }
            byte[] content;
            try {
                content = readWithin(workspace, path, MAX_TOTAL_BYTES - total);
            } catch (IOException e) {
                saved.skipped.put(path, "" + e.getMessage());
                continue;
            }
            total += content.length;
            saved.files.put(path, new Saved(blobs.put(content), Folders.isPosix(file) && isExecutable(file)));
        }
        return saved;
    }

    private static byte[] readWithin(Workspace workspace, String path, long room) throws IOException {
        long size = workspace
                .stat(path)
                .filter(entry -> entry.kind() == Entry.Kind.FILE)
                .orElseThrow(() -> new IOException("it is not a regular file of the working directory"))
                .size();
        if (size > Math.min(room, MAX_FILE_BYTES)) {
            throw new IOException(size > MAX_FILE_BYTES ? "it is over 32 MB" : "the snapshot has reached 512 MB");
        }
        return workspace.read(path, MAX_FILE_BYTES);
    }

    /** Saves the present content of some paths. */
    interface Backup {
        Snapshot take(List<String> paths) throws IOException;
    }

    Restoration restore(Workspace workspace, Predicate<String> mayOverwrite, Backup backups) throws IOException {
        List<String> missing = new ArrayList<>();
        List<String> differing = new ArrayList<>();
        List<String> conflicts = new ArrayList<>();
        Map<String, String> failures = new HashMap<>();
        for (String path :
                Stream.concat(deleted.stream(), files.keySet().stream()).toList()) {
            try {
                if (!Files.exists(place(workspace, path))) {
                    if (files.containsKey(path)) {
                        missing.add(path);
                    }
                } else if (!matches(workspace, path)) {
                    (mayOverwrite.test(path) ? differing : conflicts).add(path);
                }
            } catch (IOException e) {
                failures.put(path, "" + e.getMessage());
            }
        }
        Optional<Snapshot> backup = differing.isEmpty() ? Optional.empty() : Optional.of(backups.take(differing));
        List<String> restored = new ArrayList<>();
        for (String path : Stream.concat(differing.stream(), missing.stream()).toList()) {
            try {
                Path file = place(workspace, path);
                if (Files.exists(file)) {
                    requireSaved(workspace, path, backup);
                }
                Saved saved = files.get(path);
                if (saved == null) {
                    Files.deleteIfExists(file);
                } else {
                    write(file, saved);
                }
                restored.add(path);
            } catch (IOException e) {
                failures.put(path, "" + e.getMessage());
            }
        }
        differing.removeAll(failures.keySet());
        return new Restoration(restored, differing, backup, conflicts, failures);
    }

    /** Another agent may be writing in the folder, so the file is compared with its backup at the last moment. */
    private static void requireSaved(Workspace workspace, String path, Optional<Snapshot> backup) throws IOException {
        if (backup.isEmpty() || !backup.get().saved().matches(workspace, path)) {
            throw new IOException("its present content could not be saved first: "
                    + backup.map(snapshot -> snapshot.skippedFiles().get(path)).orElse("it has just changed"));
        }
    }

    private static Path place(Workspace workspace, String path) throws IOException {
        try {
            Path file = workspace.confine(path);
            if (!workspace.relative(file).equalsIgnoreCase(path)) {
                throw new IOException("it leads through a link");
            }
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                throw new IOException("it is no longer a regular file");
            }
            return file;
        } catch (OutsideWorkspaceException | InvalidPathException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** Whether an existing file has the content that is saved for it. */
    private boolean matches(Workspace workspace, String path) throws IOException {
        Saved saved = files.get(path);
        return saved != null
                && Digests.sha256(workspace.read(path, MAX_FILE_BYTES + 1)).equals(saved.sha256());
    }

    private void write(Path file, Saved saved) throws IOException {
        byte[] content = new Blobs(folder.resolve(BLOBS)).get(saved.sha256());
        if (Files.notExists(file) && SecretFiles.isSecret(FileNames.text(file))) {
            Files.createDirectories(Folders.parent(file));
            Folders.createPrivateFile(file);
        }
        AtomicFiles.replaceUserFile(file, content);
        if (Folders.isPosix(file) && saved.executable() != isExecutable(file)) {
            file.toFile().setExecutable(saved.executable(), false);
        }
    }

    private static boolean isExecutable(Path file) throws IOException {
        return Files.getPosixFilePermissions(file).contains(PosixFilePermission.OWNER_EXECUTE);
    }
}
