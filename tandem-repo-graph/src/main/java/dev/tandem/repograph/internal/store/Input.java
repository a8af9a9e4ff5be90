package dev.tandem.repograph.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;

/**
 * Reads what {@link Output} wrote. It never moves the buffer's own position, so threads can share the buffer. Reading
 * past the end is a {@link CorruptIndexException}.
 */
public final class Input {
    private final ByteBuffer bytes;

    // Until the optimising compiler has run, an array is several times quicker to read than its buffer.
    private final byte[] array;
    private final int offset;
    private final int limit;

    private int at;

    /** Starts at the buffer's position. */
    public Input(ByteBuffer bytes) {
        this(bytes, bytes.position());
    }

    public Input(ByteBuffer bytes, int at) {
        this(bytes, at, bytes.limit());
    }

    /** Reads only up to {@code limit}. */
    Input(ByteBuffer bytes, int at, int limit) {
        if (at < 0 || at > limit || limit > bytes.limit()) {
            throw endsTooSoon();
        }
        this.bytes = bytes;
        this.at = at;
        this.limit = limit;
        array = bytes.array();
        offset = bytes.arrayOffset();
    }

    /** The index in the buffer of the next byte. */
    public int position() {
        return at;
    }

    public boolean hasMore() {
        return at < limit;
    }

    public int varint() {
        int value = 0;
        for (int shift = 0; ; shift += 7) {
            if (at >= limit) {
                throw endsTooSoon();
            }
            byte next = array[offset + at++];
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
        return CorruptIndexException.checkIndex(count, limit - at + 1);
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
        int first = offset + advance(Integer.BYTES);
        return array[first] << 24
                | (array[first + 1] & 0xFF) << 16
                | (array[first + 2] & 0xFF) << 8
                | (array[first + 3] & 0xFF);
    }

    /** So many numbers that {@link #int32} could read. */
    int[] int32s(int count) {
        IntBuffer stored = raw(checkCount(count) * Integer.BYTES).asIntBuffer();
        int[] numbers = new int[stored.remaining()];
        stored.get(numbers);
        return numbers;
    }

    public long int64() {
        return (long) int32() << Integer.SIZE | Integer.toUnsignedLong(int32());
    }

    public String string() {
        int length = count();
        return new String(array, offset + advance(length), length, UTF_8);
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
        if (length < 0 || length > limit - at) {
            throw endsTooSoon();
        }
        at += length;
        return at - length;
    }

    private static CorruptIndexException endsTooSoon() {
        return new CorruptIndexException("it ends too soon");
    }
}
