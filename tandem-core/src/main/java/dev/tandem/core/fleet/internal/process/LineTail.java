package dev.tandem.core.fleet.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.fleet.internal.process.Child.Line;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Optional;

/** Follows a growing file by lines. It finds a line's end before it reads the line, so a huge one costs no memory. */
final class LineTail implements Closeable {
    static final int MAX_LINE_BYTES = 64 << 20;

    private final RandomAccessFile file;
    private final byte[] buffer = new byte[32 << 10];
    private long bufferStart;
    private int buffered;
    private long lineStart;
    private long searched;

    LineTail(Path path, long offset) throws IOException {
        this.file = new RandomAccessFile(path.toFile(), "rw");
        this.lineStart = offset;
        this.searched = offset;
        this.bufferStart = offset;
    }

    long offset() {
        return lineStart;
    }

    /** The next line. If the file is {@code complete}, its last line needs no line end. */
    Optional<Line> next(boolean complete) throws IOException {
        while (searched < bufferStart + buffered || fill()) {
            if (buffer[(int) (searched++ - bufferStart)] == '\n') {
                return Optional.of(take(searched - 1));
            }
        }
        return complete && searched > lineStart ? Optional.of(take(searched)) : Optional.empty();
    }

    private boolean fill() throws IOException {
        file.seek(searched);
        bufferStart = searched;
        buffered = Math.max(0, file.read(buffer));
        return buffered > 0;
    }

    private Line take(long end) throws IOException {
        long start = lineStart;
        lineStart = searched;
        return new Line(
                end - start > MAX_LINE_BYTES ? Optional.empty() : read(start, (int) (end - start)), end - start);
    }

    private Optional<String> read(long start, int length) throws IOException {
        if (start >= bufferStart) {
            return Optional.of(decode(buffer, (int) (start - bufferStart), length));
        }
        try {
            byte[] bytes = new byte[length];
            file.seek(start);
            for (int done = 0; done < length; done += buffer.length) {
                file.readFully(bytes, done, Math.min(buffer.length, length - done));
            }
            return Optional.of(decode(bytes, 0, length));
        } catch (OutOfMemoryError heapTooSmall) {
            return Optional.empty();
        }
    }

    private static String decode(byte[] bytes, int from, int length) {
        boolean carriageReturn = length > 0 && bytes[from + length - 1] == '\r';
        return new String(bytes, from, carriageReturn ? length - 1 : length, UTF_8);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
