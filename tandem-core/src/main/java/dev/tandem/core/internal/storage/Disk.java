package dev.tandem.core.internal.storage;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The file operations that the stores share. An interrupt fails none of them. */
public final class Disk {
    private Disk() {}

    /** Creates a folder of {@code storage/}. A new {@code storage/} hides itself from git, and so from file tools. */
    public static void createStorageFolder(Path folder) throws IOException {
        if (Files.isDirectory(folder)) {
            return;
        }
        Path storage = parent(folder);
        boolean isNew = !Files.isDirectory(storage);
        Files.createDirectories(folder);
        if (isNew) {
            Files.writeString(storage.resolve(".gitignore"), "*\n");
            syncFolder(parent(storage));
        }
        syncFolder(storage);
    }

    static Path parent(Path path) {
        return Objects.requireNonNull(path.getParent());
    }

    /** This kind of channel is used because an interrupt does not close it. */
    static void syncFolder(Path folder) throws IOException {
        AsynchronousFileChannel channel;
        try {
            channel = AsynchronousFileChannel.open(folder, StandardOpenOption.READ);
        } catch (IOException windowsCannotOpenFolders) {
            return;
        }
        try (channel) {
            channel.force(true);
        }
    }

    /** Creates a folder that only its owner can enter, where the file system has such permissions. */
    public static Path createPrivate(Path folder) throws IOException {
        return folder.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? Files.createDirectories(
                        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
                : Files.createDirectories(folder);
    }

    /** Replaces a file so that the death of this process leaves the old content or the new. */
    public static void replace(Path file, byte[] content) throws IOException {
        Files.move(Files.write(draft(file), content), file, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Replaces a file so that a loss of power leaves the old content or the new. */
    public static void replaceDurably(Path file, byte[] content) throws IOException {
        try (FileOutputStream out = new FileOutputStream(draft(file).toFile())) {
            out.write(content);
            out.getFD().sync();
        }
        Files.move(draft(file), file, StandardCopyOption.ATOMIC_MOVE);
        syncFolder(parent(file));
    }

    private static Path draft(Path file) {
        return file.resolveSibling("." + file.getFileName() + ".new");
    }

    /** A folder's entries by name, without drafts and other dot files. A missing folder has none. */
    public static List<Path> list(Path folder) throws IOException {
        return entries(folder).stream()
                .filter(entry -> !entry.getFileName().toString().startsWith("."))
                .toList();
    }

    /** All of a folder's entries by name. A missing folder has none. */
    public static List<Path> entries(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }

    /** Hides a folder before emptying it, so that a crash leaves no half of it in a {@link #list}. */
    public static void deleteAtOnce(Path folder) throws IOException {
        deleteTree(Files.move(folder, draft(folder), StandardCopyOption.ATOMIC_MOVE));
    }

    /** Fills a folder under a hidden name, and then gives it its own. */
    public static void createAtOnce(Path folder, Filler filler) throws IOException {
        Path draft = Files.createDirectories(draft(folder));
        try {
            filler.fill(draft);
            Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
            syncFolder(parent(folder));
        } finally {
            deleteTree(draft);
        }
    }

    /** Writes a new folder's files. */
    public interface Filler {
        void fill(Path folder) throws IOException;
    }

    /** Removes the drafts that a crash left in a folder. */
    public static void deleteDrafts(Path folder) throws IOException {
        for (Path entry : entries(folder)) {
            if (entry.getFileName().toString().matches("\\..+\\.new")) {
                deleteTree(entry);
            }
        }
    }

    public static void deleteTree(Path root) throws IOException {
        if (Files.isDirectory(root, LinkOption.NOFOLLOW_LINKS)) {
            for (Path entry : entries(root)) {
                deleteTree(entry);
            }
        }
        Files.deleteIfExists(root);
    }
}
