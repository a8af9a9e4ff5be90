package dev.tandem.repograph.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Objects;

/**
 * Reads what {@link Output} wrote. It never moves the buffer's own position, so threads can share the buffer. Reading
 * past the end is an {@link IndexOutOfBoundsException}.
 */
public final class Input {
    private final ByteBuffer bytes;
    private int at;

    /** Starts at the buffer's position. */
    public Input(ByteBuffer bytes) {
        this(bytes, bytes.position());
    }

    public Input(ByteBuffer bytes, int at) {
        this.bytes = bytes;
        this.at = at;
    }

    /** The index in the buffer of the next byte. */
    public int position() {
        return at;
    }

    public boolean hasMore() {
        return at < bytes.limit();
    }

    public int varint() {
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
        int value = varint();
        return (value >>> 1) ^ -(value & 1);
    }

    /** A number of items that each take at least a byte, so that damage cannot ask for a huge array. */
    public int count() {
        int count = varint();
        return Objects.checkIndex(count, bytes.limit() - at + 1);
    }

    public int int32() {
        int value = bytes.getInt(at);
        at += Integer.BYTES;
        return value;
    }

    public long int64() {
        return (long) int32() << Integer.SIZE | Integer.toUnsignedLong(int32());
    }

    public String string() {
        int length = count();
        int start = at;
        at += length;
        return new String(bytes.array(), bytes.arrayOffset() + start, length, UTF_8);
    }

    /** A view of the next block. */
    public ByteBuffer block() {
        return raw(count());
    }

    public void skipBlock() {
        int length = count();
        at += length;
    }

    /** A view of the next bytes. */
    public ByteBuffer raw(int length) {
        ByteBuffer part = bytes.slice(at, length);
        at += length;
        return part;
    }
}
