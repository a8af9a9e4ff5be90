package dev.tandem.repograph.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/** Reads what {@link Output} wrote. Reading past the end is an unchecked exception. */
public final class Input {
    private final ByteBuffer bytes;

    public Input(ByteBuffer bytes) {
        this.bytes = bytes.slice();
    }

    public int varint() {
        int value = 0;
        for (int shift = 0; ; shift += 7) {
            byte b = bytes.get();
            value |= (b & 0x7F) << shift;
            if (b >= 0) {
                return value;
            }
        }
    }

    public int int32() {
        return bytes.getInt();
    }

    public String string() {
        return UTF_8.decode(block()).toString();
    }

    public ByteBuffer block() {
        return raw(varint());
    }

    public ByteBuffer raw(int length) {
        ByteBuffer part = bytes.slice(bytes.position(), length);
        bytes.position(bytes.position() + length);
        return part;
    }

    public boolean hasMore() {
        return bytes.hasRemaining();
    }
}
