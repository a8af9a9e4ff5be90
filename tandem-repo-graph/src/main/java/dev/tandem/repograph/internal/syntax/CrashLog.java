package dev.tandem.repograph.internal.syntax;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.CRC32C;

/**
 * Keeps a text that has crashed one process from crashing the next. Each parser has a {@link ParseNote} in a folder. A
 * text in a dead process's note may only have been there at a kill, so it gets a {@link Trial}. Safe for many threads.
 */
public final class CrashLog {
    /** For where there can be no trial, or the crash does not show in one. */
    private static final int DEATHS_THAT_CONVICT = 3;

    private static final String PREFIX = "tandem-parsing-";
    private static final Duration KEPT_FOR = Duration.ofDays(30);

    private final Path folder;
    private final Map<Long, List<Path>> notesByMark = new ConcurrentHashMap<>();
    private boolean searched;

    /** The folder may be shared with other programs and users. Nothing is read or written before the first parse. */
    public CrashLog(Path folder) {
        this.folder = folder;
    }

    synchronized ParseNote newNote() {
        Path path = folder.resolve(
                PREFIX + Long.toHexString(ThreadLocalRandom.current().nextLong()));
        ParseNote note = new ParseNote(path);
        if (!searched) {
            searched = true;
            search(path);
        }
        return note;
    }

    /**
     * The mark under which the text may be parsed.
     *
     * @throws FatalTextException if it may not
     */
    long admit(Grammar grammar, byte[] text, Duration limit) {
        CRC32C checksum = new CRC32C();
        checksum.update(text);
        long mark = checksum.getValue() << Integer.SIZE
                | Integer.toUnsignedLong(grammar.name().hashCode() + text.length);
        List<Path> notes = notesByMark.get(mark);
        if (notes != null && (notes.size() >= DEATHS_THAT_CONVICT || Trial.crashes(grammar, text, limit))) {
            throw new FatalTextException();
        }
        return mark;
    }

    /** The text has been parsed, and the process lives. */
    void acquit(long mark) {
        List<Path> notes = notesByMark.remove(mark);
        if (notes != null) {
            notes.forEach(note -> note.toFile().delete());
        }
    }

    private void search(Path own) {
        try (DirectoryStream<Path> notes = Files.newDirectoryStream(
                folder, each -> String.valueOf(each.getFileName()).startsWith(PREFIX) && !each.equals(own))) {
            for (Path note : notes) {
                inspect(note, Files.getOwner(own));
            }
        } catch (IOException | DirectoryIteratorException | UnsupportedOperationException e) {
            System.getLogger(CrashLog.class.getName()).log(Level.DEBUG, "Cannot search " + folder, e);
        }
    }

    private void inspect(Path note, UserPrincipal user) {
        try {
            if (!Files.isRegularFile(note, LinkOption.NOFOLLOW_LINKS)
                    || !Files.getOwner(note).equals(user)) {
                return;
            }
            boolean old =
                    Files.getLastModifiedTime(note).toInstant().plus(KEPT_FOR).isBefore(Instant.now());
            (old ? OptionalLong.of(ParseNote.IDLE) : ParseNote.left(note)).ifPresent(mark -> {
                if (mark == ParseNote.IDLE) {
                    note.toFile().delete();
                } else {
                    notesByMark.computeIfAbsent(mark, any -> new ArrayList<>()).add(note);
                }
            });
        } catch (IOException | OverlappingFileLockException e) {
            // Its parser has just closed, or is at work in this JVM.
        }
    }
}
