package dev.tandem.core.internal.storage;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads a log's lines from an offset. It drops the carriage returns and byte-order mark that Windows tools add. */
final class LineReader {
    private static final byte[] BOM = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    private final RandomAccessFile file;
    private final byte[] buffer = new byte[16 << 10];
    private int at;
    private int limit;
    private long offset;
    private boolean ended;

    LineReader(RandomAccessFile file, long offset) throws IOException {
        this.file = file;
        this.offset = offset;
        file.seek(offset);
    }

    /** The next line, or null at the end of the file. Of a line past the limit, only the start is kept. */
    @Nullable
    LogLine next() throws IOException {
        long start = offset;
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        ended = false;
        while (!ended && fill()) {
            int from = at;
            while (at < limit && buffer[at] != '\n') {
                at++;
            }
            if (line.size() <= LogLine.MAX_BYTES) {
                line.write(buffer, from, at - from);
            }
            ended = at < limit;
            at += ended ? 1 : 0;
            offset += at - from;
        }
        if (offset == start) {
            return null;
        }
        byte[] bytes = line.toByteArray();
        int first = start == 0 && bytes.length >= BOM.length && Arrays.equals(bytes, 0, 3, BOM, 0, 3) ? BOM.length : 0;
        int last = bytes.length > first && bytes[bytes.length - 1] == '\r' ? bytes.length - 1 : bytes.length;
        return new LogLine(last - first == bytes.length ? bytes : Arrays.copyOfRange(bytes, first, last), start);
    }

    private boolean fill() throws IOException {
        if (at == limit) {
            at = 0;
            limit = Math.max(0, file.read(buffer));
        }
        return at < limit;
    }

    /** Whether the latest line had a line end. */
    boolean ended() {
        return ended;
    }

    /** Just past the latest line. */
    long offset() {
        return offset;
    }
}
