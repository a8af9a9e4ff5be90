package dev.tandem.repograph.language.uses;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** A growing buffer of variable-length numbers and texts. */
public final class ByteWriter {
    private byte[] bytes = new byte[32];
    private int size;

    public int size() {
        return size;
    }

    /** Seven bits to a byte, so small numbers that are not negative are short. */
    public ByteWriter number(int value) {
        reserve(5);
        int rest = value;
        while ((rest & ~0x7F) != 0) {
            bytes[size++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        bytes[size++] = (byte) rest;
        return this;
    }

    /** A number that is short when it is near zero, on either side. */
    public ByteWriter signed(int value) {
        return number((value << 1) ^ (value >> 31));
    }

    public ByteWriter text(String text) {
        return block(ByteBuffer.wrap(text.getBytes(UTF_8)));
    }

    /** The buffer's remaining bytes, after their count. */
    public ByteWriter block(ByteBuffer block) {
        return number(block.remaining()).raw(block);
    }

    public ByteWriter raw(ByteBuffer block) {
        int length = block.remaining();
        reserve(length);
        block.get(block.position(), bytes, size, length);
        size += length;
        return this;
    }

    /** What has been written so far, without a copy. */
    public ByteBuffer view() {
        return ByteBuffer.wrap(bytes, 0, size);
    }

    public byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }

    private void reserve(int more) {
        if (size + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(size + more, size * 2));
        }
    }
}
