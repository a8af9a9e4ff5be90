package dev.tandem.repograph.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/**
 * Reads what {@link Output} wrote. It never moves the buffer's own position, so threads can share the buffer. Reading
 * past the end is a {@link CorruptIndexException}.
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
            byte next = bytes.get(advance(1));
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
        return checkCount(varint());
    }

    public int checkCount(int count) {
        return CorruptIndexException.checkIndex(count, bytes.limit() - at + 1);
    }

    /** A varint that must be less than {@code size}. */
    public int index(int size) {
        return CorruptIndexException.checkIndex(varint(), size);
    }

    /** The item whose position comes next. */
    public <T> T oneOf(T[] items) {
        return items[index(items.length)];
    }

    public int int32() {
        return bytes.getInt(advance(Integer.BYTES));
    }

    public long int64() {
        return (long) int32() << Integer.SIZE | Integer.toUnsignedLong(int32());
    }

    public String string() {
        int length = count();
        return new String(bytes.array(), bytes.arrayOffset() + advance(length), length, UTF_8);
    }

    /** A view of the next block. */
    public ByteBuffer block() {
        return raw(count());
    }

    public void skipBlock() {
        advance(count());
    }

    /** A view of the next bytes. */
    public ByteBuffer raw(int length) {
        return bytes.slice(advance(length), length);
    }

    /** Moves past some bytes, and returns where they start. */
    private int advance(int length) {
        if (at < 0 || length < 0 || length > bytes.limit() - at) {
            throw new CorruptIndexException("it ends too soon");
        }
        at += length;
        return at - length;
    }
}
