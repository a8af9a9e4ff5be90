package dev.tandem.repograph.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** A growing buffer of numbers, texts and blocks, which {@link Input} reads. */
public final class Output {
    private static final int MAX_VARINT_BYTES = 5;

    private byte[] bytes = new byte[32];
    private int size;

    /** Seven bits a byte, low bits first, so a small number that is not negative is short. */
    public Output varint(int value) {
        reserve(MAX_VARINT_BYTES);
        int rest = value;
        while ((rest & ~0x7F) != 0) {
            bytes[size++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        bytes[size++] = (byte) rest;
        return this;
    }

    /** A number that is short when it is near zero, on either side. */
    public Output signed(int value) {
        return varint((value << 1) ^ (value >> 31));
    }

    public Output int32(int value) {
        reserve(Integer.BYTES);
        for (int shift = 24; shift >= 0; shift -= 8) {
            bytes[size++] = (byte) (value >>> shift);
        }
        return this;
    }

    public Output int64(long value) {
        return int32((int) (value >>> Integer.SIZE)).int32((int) value);
    }

    public Output string(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        return varint(utf8.length).append(utf8, utf8.length);
    }

    /** The remaining bytes, after their count. */
    public Output block(ByteBuffer source) {
        return varint(source.remaining()).raw(source);
    }

    /** What the other holds, after its count. */
    public Output block(Output source) {
        return varint(source.size).raw(source);
    }

    public Output raw(ByteBuffer source) {
        int length = source.remaining();
        reserve(length);
        source.get(source.position(), bytes, size, length);
        size += length;
        return this;
    }

    public Output raw(Output source) {
        return append(source.bytes, source.size);
    }

    public int size() {
        return size;
    }

    public byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }

    public ByteBuffer toBuffer() {
        return ByteBuffer.wrap(toArray());
    }

    private Output append(byte[] source, int length) {
        reserve(length);
        System.arraycopy(source, 0, bytes, size, length);
        size += length;
        return this;
    }

    private void reserve(int more) {
        if (size + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, size + more));
        }
    }
}
