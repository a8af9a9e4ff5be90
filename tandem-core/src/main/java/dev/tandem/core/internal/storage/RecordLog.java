package dev.tandem.core.internal.storage;

import static dev.tandem.core.internal.files.AtomicFiles.Option.DURABLE;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.core.internal.files.AtomicFiles;
import dev.tandem.core.internal.files.Folders;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An append-only file of JSON lines, each with a checksum. The first names the format and its version:
 *
 * <pre>
 * {"crc":"5d1f0c9a","format":"tandem-session","version":1,...}
 * {"crc":"0b7e44d2","type":"message",...}
 * </pre>
 *
 * <p>A crash can leave part of a record after the last line end. It was never acknowledged, so readers ignore it and the
 * next append removes it. Any other unsound line is damage, and is reported rather than skipped.
 *
 * <p>An instance follows the file, whoever writes it, and tells its {@link Follower} of each record once. The caller
 * keeps other threads and processes out while it works.
 */
public final class RecordLog {
    private static final System.Logger LOGGER = System.getLogger(RecordLog.class.getName());
    private static final Pattern HEADER = Pattern.compile("\"format\": ?\"([\\w-]+)\", ?\"version\": ?(\\d{1,9})");
    private static final int FINGERPRINT = 18;

    private final Path path;
    private final Format format;
    private final Follower follower;

    /** The file as it was when last read to its end. */
    private @Nullable Stamp seen;

    /** Just past the last sound line, the number of that line, and whether it has its line end. */
    private long end;

    private long lines;
    private boolean ended = true;
    private long lastOffset;
    private String lastFingerprint = "";

    /** A format's name, and the version that this release writes. */
    public record Format(String name, int version) {}

    /** Builds a view of a log from its records. An {@link IllegalArgumentException} marks a record as damage. */
    public interface Follower {
        /** Forgets everything, and starts again from this header. */
        void start(JsonNode header);

        void accept(LogLine record);
    }

    /** A line is not what was written. */
    public static final class DamageException extends IOException {
        DamageException(String message) {
            super(message);
        }
    }

    private record Stamp(@Nullable Object key, long size, FileTime modified) {}

    public RecordLog(Path path, Format format, Follower follower) {
        this.path = path;
        this.format = format;
        this.follower = follower;
    }

    public Path path() {
        return path;
    }

    private Stamp stamp() throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        return new Stamp(attributes.fileKey(), attributes.size(), attributes.lastModifiedTime());
    }

    /**
     * Reads what has been added, or everything if the file was replaced.
     *
     * @throws java.nio.file.NoSuchFileException if there is no file
     */
    public void catchUp() throws IOException {
        Stamp now = stamp();
        if (now.equals(seen) && now.size() == end && ended && endsAsBefore()) {
            return;
        }
        boolean grew = seen != null && Objects.equals(seen.key(), now.key()) && now.size() > end;
        if (!(grew && ended && endsAsBefore())) {
            end = 0;
            lines = 0;
        }
        seen = null;
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            LineReader reader = new LineReader(file, end);
            for (LogLine line = reader.next(); line != null && !isTorn(line, reader); line = reader.next()) {
                follow(line, reader.offset());
                ended = reader.ended();
            }
        }
        if (lines == 0) {
            throw damage(1, 0, "its header is missing or cut short");
        }
        seen = now;
    }

    /** Times are coarse and inodes are reused, so neither proves that this is still the same file. */
    private boolean endsAsBefore() throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            byte[] start = new byte[FINGERPRINT];
            file.seek(lastOffset);
            return file.read(start) > 0
                    && new LogLine(start, 0).start(FINGERPRINT).equals(lastFingerprint);
        }
    }

    /** A tail that holds a whole record and more is no torn write: that record's line end was damaged. */
    private static boolean isTorn(LogLine line, LineReader reader) {
        return !reader.ended() && line.soundPiece(0).isEmpty();
    }

    private void follow(LogLine line, long next) throws IOException {
        try {
            if (lines == 0) {
                follower.start(header(line));
            } else if (!line.isBlank()) {
                follower.accept(sound(line));
            }
        } catch (IllegalArgumentException e) {
            throw damage(lines + 1, line.offset(), e.getMessage());
        }
        if (!line.isBlank()) {
            lastOffset = line.offset();
            lastFingerprint = line.start(FINGERPRINT);
        }
        lines++;
        end = next;
    }

    private static LogLine sound(LogLine line) {
        if (!line.isSound()) {
            throw new IllegalArgumentException("its checksum does not match");
        }
        return line;
    }

    /** The version comes before the checksum, since a later version may seal its lines in another way. */
    private JsonNode header(LogLine line) throws IOException {
        checkVersion(line);
        JsonNode header = sound(line).json();
        if (!header.path("format").asText().equals(format.name())) {
            throw new IllegalArgumentException("it is not a " + format.name() + " header");
        }
        return header;
    }

    private void checkVersion(LogLine first) throws IOException {
        Matcher header = HEADER.matcher(first.start(200));
        if (header.find() && Integer.parseInt(header.group(2)) > format.version()) {
            throw new IOException(
                    "%s has the format %s version %s, and this release reads up to version %s; upgrade Tandem"
                            .formatted(path, header.group(1), header.group(2), format.version()));
        }
    }

    private DamageException damage(long line, long offset, @Nullable String cause) {
        return new DamageException("%s is damaged at line %s (byte %s): %s".formatted(path, line, offset, cause));
    }

    /** What the header alone says, for which no lock is needed. One that the reader refuses is damage. */
    public <T> T readHeader(Function<JsonNode, T> reader) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            LogLine first = new LineReader(file, 0).next();
            return reader.apply(header(first == null ? new LogLine(new byte[0], 0) : first));
        } catch (IllegalArgumentException e) {
            throw damage(1, 0, e.getMessage());
        }
    }

    /** Reads again the records that start from one offset to another, inclusive. */
    public void read(long fromOffset, long toOffset, Consumer<LogLine> records) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            LineReader reader = new LineReader(file, fromOffset);
            while (reader.offset() <= toOffset) {
                long offset = reader.offset();
                LogLine line = reader.next();
                try {
                    if (line == null || !line.isBlank()) {
                        records.accept(sound(line == null ? new LogLine(new byte[0], offset) : line));
                    }
                } catch (IllegalArgumentException e) {
                    // Reading from the start finds the line's number.
                    seen = null;
                    catchUp();
                    throw new DamageException("%s is damaged at byte %s: %s".formatted(path, offset, e.getMessage()));
                }
            }
        }
    }

    /** Adds records after a {@link #catchUp}, and returns once they are on the disk. A failure adds nothing. */
    public void append(List<?> records) throws IOException {
        List<byte[]> encoded = records.stream().map(LogLine::encode).toList();
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            if (file.length() > end) {
                LOGGER.log(Level.DEBUG, "Removing a torn record of {0} bytes from {1}", file.length() - end, path);
                file.setLength(end);
            }
            file.seek(end);
            try {
                if (!ended) {
                    file.write('\n');
                }
                for (byte[] line : encoded) {
                    file.write(line);
                }
                file.getFD().sync();
            } catch (IOException e) {
                takeBack(file, e);
                throw e;
            }
        }
        catchUp();
    }

    private void takeBack(RandomAccessFile file, IOException failure) {
        try {
            file.setLength(end);
            file.getFD().sync();
        } catch (IOException e) {
            failure.addSuppressed(e);
        }
    }

    /** Creates or replaces the file atomically. Only its owner can read it. */
    public void rewrite(Record header, List<?> records) throws IOException {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        content.writeBytes(LogLine.encode(header));
        records.forEach(record -> content.writeBytes(LogLine.encode(record)));
        seen = null;
        AtomicFiles.replace(path, content.toByteArray(), DURABLE);
        catchUp();
    }

    /** Deletes the file, and any copies that {@link #salvage} kept. Returns whether there was one. */
    public boolean delete() throws IOException {
        seen = null;
        for (int n = 1; Files.exists(copy(n)); n++) {
            Files.delete(copy(n));
        }
        boolean existed = Files.deleteIfExists(path);
        Folders.sync(Folders.parent(path));
        return existed;
    }

    private Path copy(int n) {
        return path.resolveSibling(path.getFileName() + ".damaged-" + n);
    }

    /**
     * Copies the file aside, and offers every sound record in it, the header included. Returns a line for each place
     * that was unsound, or whose record was refused with an {@link IllegalArgumentException}.
     */
    public List<String> salvage(Consumer<JsonNode> records) throws IOException {
        List<String> losses = new ArrayList<>();
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            LineReader reader = new LineReader(file, 0);
            long number = 1;
            for (LogLine line = reader.next(); line != null; line = reader.next(), number++) {
                try {
                    Optional<LogLine> piece = line.soundPiece(0);
                    for (;
                            piece.isPresent();
                            piece = line.soundPiece(piece.get().offset() + 1)) {
                        records.accept(piece.get().json());
                    }
                    if (!line.isBlank()) {
                        sound(line);
                    }
                } catch (IllegalArgumentException e) {
                    losses.add("line %s (byte %s): %s".formatted(number, line.offset(), e.getMessage()));
                }
            }
        }
        int n = 1;
        while (Files.exists(copy(n))) {
            n++;
        }
        Files.copy(path, copy(n));
        return losses;
    }
}
