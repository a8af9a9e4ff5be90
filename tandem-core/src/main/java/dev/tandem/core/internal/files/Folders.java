package dev.tandem.core.internal.files;

import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Creates, lists and deletes folders. An interrupt fails none of these methods. */
public final class Folders {
    private Folders() {}

    /** The folder that holds a path, which must have one. */
    public static Path parent(Path path) {
        return Objects.requireNonNull(path.toAbsolutePath().getParent());
    }

    /** Creates a folder, and any missing parents, for the owner alone. An existing folder keeps its permissions. */
    public static Path createPrivate(Path folder) throws IOException {
        return Files.createDirectories(folder, permissions(folder, "rwx------"));
    }

    /** Creates an empty file for the owner alone, unless there is one. Whatever opens it later keeps its permissions. */
    public static Path createPrivateFile(Path file) throws IOException {
        try {
            return Files.createFile(file, permissions(file, "rw-------"));
        } catch (FileAlreadyExistsException e) {
            return file;
        }
    }

    /** Leaves an existing file or folder to its owner alone, where the file system has POSIX permissions. */
    public static void makePrivate(Path path) throws IOException {
        if (isPosix(path)) {
            Files.setPosixFilePermissions(
                    path, PosixFilePermissions.fromString(Files.isDirectory(path) ? "rwx------" : "rw-------"));
        }
    }

    public static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    public static boolean isWindows(FileSystem system) {
        return system.getSeparator().equals("\\");
    }

    /** Whether this is a folder itself, rather than a link or a Windows junction that leads to one. */
    public static boolean isFolder(Path path) {
        try {
            BasicFileAttributes attributes =
                    Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            return attributes.isDirectory() && !attributes.isOther();
        } catch (IOException e) {
            return false;
        }
    }

    static FileAttribute<?>[] permissions(Path path, String permissions) {
        return isPosix(path)
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
                }
                : new FileAttribute<?>[0];
    }

    /** Flushes a folder's entries to the disk. This kind of channel is used because an interrupt does not close it. */
    public static void sync(Path folder) throws IOException {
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

    /** Deletes a file, or a folder with all that it holds. Links are not followed. */
    public static void deleteTree(Path root) throws IOException {
        if (isFolder(root)) {
            for (Path entry : entries(root)) {
                deleteTree(entry);
            }
        }
        Files.deleteIfExists(root);
    }
}
