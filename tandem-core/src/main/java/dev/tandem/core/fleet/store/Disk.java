package dev.tandem.core.fleet.store;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.List;
import java.util.stream.Stream;

/** The file operations that the fleet's stores share. */
public final class Disk {
    /** Without the characters that are mistaken for each other. */
    private static final String ID_CHARACTERS = "abcdefghjkmnpqrstuvwxyz23456789";

    private static final SecureRandom RANDOM = new SecureRandom();

    private Disk() {}

    /** A random name that is safe in paths, addresses and command lines. */
    public static String newId(int length) {
        StringBuilder id = new StringBuilder();
        RANDOM.ints(length, 0, ID_CHARACTERS.length()).forEach(i -> id.append(ID_CHARACTERS.charAt(i)));
        return id.toString();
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
        try (FileChannel folder = FileChannel.open(file.resolveSibling("."))) {
            folder.force(true);
        } catch (IOException unsupported) {
            // Windows cannot open a folder, and there the move is as durable as it can be made.
        }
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
