package dev.tandem.repograph.language.uses;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Objects;

/** Reads what a {@link ByteWriter} wrote. It never moves the buffer's own position, so threads can share the buffer. */
public final class ByteReader {
    private final ByteBuffer bytes;
    private int at;

    public ByteReader(ByteBuffer bytes, int at) {
        this.bytes = bytes;
        this.at = at;
    }

    public int position() {
        return at;
    }

    public boolean hasMore() {
        return at < bytes.limit();
    }

    public int number() {
        int value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes.get(at++);
            value |= (next & 0x7F) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    public int signed() {
        int value = number();
        return (value >>> 1) ^ -(value & 1);
    }

    /** A number of items that each take at least a byte, so that damage cannot ask for a huge array. */
    public int count() {
        int count = number();
        return Objects.checkIndex(count, bytes.limit() - at + 1);
    }

    public String text() {
        byte[] text = new byte[count()];
        bytes.get(at, text);
        at += text.length;
        return new String(text, UTF_8);
    }

    /** A view of the next block. */
    public ByteBuffer block() {
        int length = count();
        at += length;
        return bytes.slice(at - length, length);
    }

    public void skipBlock() {
        int length = count();
        at += length;
    }
}
