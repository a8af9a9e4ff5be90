package dev.tandem.repograph.internal.scan;

import dev.tandem.core.internal.files.Digests;
import java.nio.ByteBuffer;

/** All that a file's facts depend on: the SHA-256 of its bytes, in four parts, and its language. */
public record ContentKey(long a, long b, long c, long d, String language) {
    public static ContentKey of(byte[] content, String language) {
        ByteBuffer sha256 = ByteBuffer.wrap(Digests.sha256Bytes(content));
        return new ContentKey(sha256.getLong(), sha256.getLong(), sha256.getLong(), sha256.getLong(), language);
    }

    // Written out, as a record's own are slow until they have been compiled, and these run for every file on opening.
    @Override
    public boolean equals(Object other) {
        return other instanceof ContentKey key
                && a == key.a
                && b == key.b
                && c == key.c
                && d == key.d
                && language.equals(key.language);
    }

    @Override
    public int hashCode() {
        return (int) a;
    }

    public byte[] digest() {
        return ByteBuffer.allocate(32)
                .putLong(a)
                .putLong(b)
                .putLong(c)
                .putLong(d)
                .array();
    }

    /** Sixteen hex digits that stand for the content in a file's name. */
    public static String nameFor(byte[] content) {
        return Digests.sha256(content).substring(0, 16);
    }
}
