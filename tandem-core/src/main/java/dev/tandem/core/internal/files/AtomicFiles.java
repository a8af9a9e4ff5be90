package dev.tandem.core.internal.files;

import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.System.Logger.Level;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Changes files and folders in one step, so that a crash or a full disk leaves the old state or the new. An interrupt
 * fails none of these methods.
 *
 * <p>New content goes to a draft, {@code .tandem-PID.RANDOM.tmp}, which is then renamed. A killed process leaves its
 * draft behind, so whoever writes in a folder also calls {@link #removeAbandonedDrafts} on it from time to time.
 */
public final class AtomicFiles {
    private static final Pattern DRAFT = Pattern.compile("\\.tandem-(?:(\\d{1,18})\\.)?[0-9a-f-]{16,36}\\.tmp");

    /** The drafts of earlier releases. A user's file could have such a name. */
    private static final Pattern OLD_DRAFT = Pattern.compile("\\.new-\\d+\\.tmp|\\.draft\\d+|\\..+\\.new");

    /** A process in another container looks dead from here, so a live draft can be removed. It is then written again. */
    private static final int ATTEMPTS = 3;

    private static final Duration RENAME_PATIENCE = Duration.ofSeconds(2);
    private static final Duration RENAME_PAUSE = Duration.ofMillis(10);

    /** How a file is written. */
    public enum Option {
        /** The new content survives a loss of power. */
        DURABLE
    }

    /** Writes a new folder's files. */
    public interface Filler {
        void fill(Path folder) throws IOException;
    }

    private AtomicFiles() {}

    /** Creates or replaces one of Tandem's own files. Only the owner can read it, from the moment that it exists. */
    public static void replace(Path file, byte[] content, Option... options) throws IOException {
        replace(file, content, Folders.parent(file), options);
    }

    /** The same, with the draft in another folder of the same file system. */
    public static void replace(Path file, byte[] content, Path draftFolder, Option... options) throws IOException {
        replace(file, content, draftFolder, List.of(options).contains(Option.DURABLE), "rw-------");
    }

    private static void replace(Path file, byte[] content, Path draftFolder, boolean durable, String permissions)
            throws IOException {
        for (int attempt = 1; ; attempt++) {
            Path draft = Files.createFile(newDraft(draftFolder), Folders.permissions(file, permissions));
            try {
                overwrite(draft, content, durable);
                rename(draft, file);
                break;
            } catch (NoSuchFileException e) {
                if (attempt == ATTEMPTS) {
                    throw e;
                }
            } finally {
                Files.deleteIfExists(draft);
            }
        }
        if (durable) {
            Folders.sync(Folders.parent(file));
        }
    }

    /**
     * Creates or replaces one of the user's files. It keeps its permissions, owner, group, extended attributes and hard
     * links. Where a renamed draft cannot keep them, as on Windows, the file is overwritten in place, and put back if that fails.
     */
    public static void replaceUserFile(Path file, byte[] content) throws IOException {
        Path folder = Files.createDirectories(Folders.parent(file));
        removeDrafts(folder, false);
        if (Files.notExists(file)) {
            replace(file, content, folder, false, "rw-rw-rw-");
        } else if (!Folders.isPosix(file)
                || !Files.isWritable(folder)
                || hasHardLinks(file)
                || !replaceWithCopy(file, content)) {
            byte[] old = Files.readAllBytes(file);
            try {
                overwrite(file, content, false);
            } catch (IOException e) {
                overwrite(file, old, false);
                throw e;
            }
        }
    }

    private static boolean hasHardLinks(Path file) throws IOException {
        return file.getFileSystem().supportedFileAttributeViews().contains("unix")
                && (int) Files.getAttribute(file, "unix:nlink") > 1;
    }

    /** Returns false, and changes nothing, if this process may not give a copy the file's owner and group. */
    private static boolean replaceWithCopy(Path file, byte[] content) throws IOException {
        Path draft = newDraft(Folders.parent(file));
        try {
            PosixFileAttributes original = Files.readAttributes(file, PosixFileAttributes.class);
            Files.copy(file, draft, StandardCopyOption.COPY_ATTRIBUTES);
            PosixFileAttributes copy = Files.readAttributes(draft, PosixFileAttributes.class);
            if (!copy.owner().equals(original.owner()) || !copy.group().equals(original.group())) {
                return false;
            }
            Folders.makePrivate(draft);
            overwrite(draft, content, false);
            Files.setPosixFilePermissions(draft, original.permissions());
            rename(draft, file);
            return true;
        } catch (NoSuchFileException draftWasRemoved) {
            return false;
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Truncates last, so that the old content's space stays reserved. An interrupt closes neither kind of handle. */
    private static void overwrite(Path file, byte[] content, boolean durable) throws IOException {
        try (OutputStream out = Files.newOutputStream(file, WRITE, LinkOption.NOFOLLOW_LINKS);
                AsynchronousFileChannel channel = AsynchronousFileChannel.open(file, WRITE)) {
            // In blocks, since the JDK keeps a native buffer as large as each thread's largest write.
            for (int at = 0; at < content.length; at += 1 << 16) {
                out.write(content, at, Math.min(1 << 16, content.length - at));
            }
            channel.truncate(content.length);
            if (durable) {
                channel.force(true);
            }
        }
    }

    /** Fills a private folder under a hidden name, and then gives it its own. */
    public static void createFolder(Path folder, Filler filler) throws IOException {
        Path draft = Folders.createPrivate(newDraft(Folders.parent(folder)));
        try {
            filler.fill(draft);
            rename(draft, folder);
            Folders.sync(Folders.parent(folder));
        } finally {
            Folders.deleteTree(draft);
        }
    }

    /** Hides a folder before emptying it, so that a crash leaves no half of it in a {@link Folders#list}. */
    public static void deleteFolder(Path folder) throws IOException {
        Path draft = newDraft(Folders.parent(folder));
        rename(folder, draft);
        Folders.deleteTree(draft);
    }

    /** Windows refuses while anyone has either file open, as a reader or a virus scanner does for a moment. */
    private static void rename(Path from, Path to) throws IOException {
        long deadline = System.nanoTime() + RENAME_PATIENCE.toNanos();
        while (true) {
            try {
                Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
                return;
            } catch (FileSystemException e) {
                if (!Folders.isWindows(from.getFileSystem())
                        || e instanceof NoSuchFileException
                        || System.nanoTime() - deadline > 0) {
                    throw e;
                }
                LockSupport.parkNanos(RENAME_PAUSE.toNanos());
            }
        }
    }

    private static Path newDraft(Path folder) {
        return folder.resolve(".tandem-" + ProcessHandle.current().pid() + "."
                + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong()) + ".tmp");
    }

    /** Removes the drafts that dead processes left in a folder that only Tandem writes to. A failure is only logged. */
    public static void removeAbandonedDrafts(Path folder) {
        removeDrafts(folder, true);
    }

    private static void removeDrafts(Path folder, boolean oldNamesToo) {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                String name = entry.getFileName().toString();
                if (isAbandoned(entry, name)
                        || (oldNamesToo && OLD_DRAFT.matcher(name).matches())) {
                    Folders.deleteTree(entry);
                }
            }
        } catch (NoSuchFileException noFolderYet) {
            // Then it has no drafts.
        } catch (IOException | DirectoryIteratorException e) {
            System.getLogger(AtomicFiles.class.getName()).log(Level.DEBUG, "Cannot remove the drafts in " + folder, e);
        }
    }

    /** Process ids are reused, so a process that started after the draft was written is not its writer. */
    private static boolean isAbandoned(Path entry, String name) {
        Matcher draft = DRAFT.matcher(name);
        if (!draft.matches()) {
            return false;
        }
        Instant written = Instant.ofEpochMilli(entry.toFile().lastModified());
        return draft.group(1) == null
                || ProcessHandle.of(Long.parseLong(draft.group(1)))
                        .map(writer ->
                                writer.info().startInstant().orElse(written).isAfter(written))
                        .orElse(true);
    }
}
