package dev.tandem.repograph.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Writes what {@link Input} reads. */
public final class Output {
    private byte[] bytes = new byte[256];
    private int size;

    /** Seven bits a byte, low bits first. */
    public void varint(int value) {
        reserve(5);
        int rest = value;
        while ((rest & ~0x7F) != 0) {
            bytes[size++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        bytes[size++] = (byte) rest;
    }

    public void int32(int value) {
        reserve(Integer.BYTES);
        for (int shift = 24; shift >= 0; shift -= 8) {
            bytes[size++] = (byte) (value >>> shift);
        }
    }

    public void string(String text) {
        block(ByteBuffer.wrap(text.getBytes(UTF_8)));
    }

    /** The remaining bytes, after their count. */
    public void block(ByteBuffer source) {
        varint(source.remaining());
        raw(source);
    }

    public void raw(ByteBuffer source) {
        int length = source.remaining();
        reserve(length);
        source.get(source.position(), bytes, size, length);
        size += length;
    }

    public int size() {
        return size;
    }

    public ByteBuffer toBuffer() {
        return ByteBuffer.wrap(Arrays.copyOf(bytes, size));
    }

    private void reserve(int more) {
        if (size + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, size + more));
        }
    }
}
