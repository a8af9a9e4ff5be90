package dev.tandem.core.internal.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.Arrays;

/** A file's charset, and how it is known. */
public record Encoding(Charset charset, Source source) {
    public static final Encoding DEFAULT = new Encoding(UTF_8, Source.DEFAULT);

    /** How a charset is known. */
    public enum Source {
        DEFAULT,
        BYTE_ORDER_MARK,
        /** A header such as {@code # coding: latin-1}. */
        DECLARATION,
        /** From the statistics of the bytes, so it may be wrong. */
        GUESS
    }

    /** Whether decoding and encoding give the same bytes. */
    public boolean fits(byte[] bytes) {
        return Arrays.equals(encode(decode(bytes)), bytes);
    }

    String decode(byte[] bytes) {
        int mark = mark().getBytes(charset).length;
        return new String(bytes, mark, bytes.length - mark, charset);
    }

    /** Encodes text, after the byte-order mark if there is one. A character that the charset lacks becomes {@code ?}. */
    public byte[] encode(String text) {
        return (mark() + text).getBytes(charset);
    }

    private String mark() {
        return source == Source.BYTE_ORDER_MARK ? "\uFEFF" : "";
    }
}
