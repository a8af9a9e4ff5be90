package dev.tandem.repograph.scan;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** All that a file's facts depend on: the SHA-256 of its bytes, in four parts, and its language. */
public record ContentKey(long a, long b, long c, long d, String language) {
    public static ContentKey of(byte[] content, String language) {
        return read(ByteBuffer.wrap(sha256(content)), language);
    }

    public static ContentKey read(ByteBuffer sha256, String language) {
        return new ContentKey(sha256.getLong(), sha256.getLong(), sha256.getLong(), sha256.getLong(), language);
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
        return HexFormat.of().formatHex(sha256(content), 0, 8);
    }

    private static byte[] sha256(byte[] content) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(content);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
    }
}
