package dev.tandem.core.internal.workspace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;

/** A file's text as people really save it: any common encoding, with or without a BOM, with any line ends. */
public final class TextFile {
    private final Encoding encoding;
    private final String raw;

    private TextFile(Encoding encoding, String raw) {
        this.encoding = encoding;
        this.raw = raw;
    }

    /** Decodes the bytes, or is empty if they are binary. */
    public static Optional<TextFile> decode(byte[] bytes) {
        return Encoding.detect(bytes).map(encoding -> new TextFile(encoding, encoding.decode(bytes)));
    }

    /**
     * The text as UTF-8 with LF line ends and no BOM, or empty if the bytes are binary. Most files are that already,
     * and then the same array is returned.
     */
    public static Optional<byte[]> normalize(byte[] bytes) {
        if (isNormal(bytes)) {
            return Optional.of(bytes);
        }
        return decode(bytes).map(file -> file.text().getBytes(UTF_8));
    }

    /** UTF-8 with no BOM, and no control character but the tab and the line feed. */
    private static boolean isNormal(byte[] bytes) {
        int at = 0;
        while (at < bytes.length) {
            byte b = bytes[at];
            int length = b >= ' ' || b == '\n' || b == '\t' ? 1 : sequenceLength(bytes, at);
            if (length == 0) {
                return false;
            }
            at += length;
        }
        return true;
    }

    /** Of a well-formed UTF-8 sequence of several bytes that is not a leading BOM; otherwise 0. */
    private static int sequenceLength(byte[] bytes, int at) {
        int length = Integer.numberOfLeadingZeros(~bytes[at] << 24);
        if (length < 2 || length > 4 || at + length > bytes.length) {
            return 0;
        }
        int codePoint = bytes[at] & (0x7F >> length);
        for (int i = at + 1; i < at + length; i++) {
            if ((bytes[i] & 0xC0) != 0x80) {
                return 0;
            }
            codePoint = codePoint << 6 | (bytes[i] & 0x3F);
        }
        int shortest = codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
        boolean isCharacter = codePoint <= Character.MAX_CODE_POINT
                && (codePoint < Character.MIN_SURROGATE || codePoint > Character.MAX_SURROGATE);
        return length == shortest && isCharacter && !(at == 0 && codePoint == 0xFEFF) ? length : 0;
    }

    /** The text with LF line ends. */
    public String text() {
        return raw.indexOf('\r') < 0 ? raw : raw.replace("\r\n", "\n").replace('\r', '\n');
    }

    /** The text with the line ends that the file has. */
    public String rawText() {
        return raw;
    }

    /**
     * Encodes other raw text as this file is encoded, BOM included.
     *
     * @throws CharacterCodingException if the file's encoding lacks one of the characters
     */
    public byte[] encode(String rawText) throws CharacterCodingException {
        String marked = encoding.bomLength() > 0 ? "\uFEFF" + rawText : rawText;
        ByteBuffer encoded = encoding.charset().newEncoder().encode(CharBuffer.wrap(marked));
        byte[] bytes = new byte[encoded.remaining()];
        encoded.get(bytes);
        return bytes;
    }

    public Charset charset() {
        return encoding.charset();
    }

    private record Encoding(Charset charset, int bomLength) {
        private static final int SAMPLE_BYTES = 8000;
        private static final int HEADER_BYTES = 200;
        private static final Pattern DECLARATION =
                Pattern.compile("(?:coding|charset)[:=]\\s*[\"']?(\\p{Alnum}[\\w.-]*)");
        private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

        /** Text may hold a stray control byte, even a NUL. More than one in this many marks a binary file. */
        private static final int BYTES_PER_CONTROL = 32;

        static Optional<Encoding> detect(byte[] bytes) {
            Optional<Encoding> wide = fromBom(bytes).or(() -> unmarkedUtf16(bytes));
            if (wide.isPresent()) {
                return wide;
            }
            boolean utf8 = decodes(bytes, UTF_8);
            if (isBinary(bytes, utf8)) {
                return Optional.empty();
            }
            // Latin-1 maps every byte, so whatever the true legacy encoding, ASCII reads right and nothing is lost.
            Charset charset = utf8
                    ? UTF_8
                    : declared(bytes).orElseGet(() -> decodes(bytes, WINDOWS_1252) ? WINDOWS_1252 : ISO_8859_1);
            return Optional.of(new Encoding(charset, 0));
        }

        /** What a header such as {@code # coding: shift_jis} says, if the bytes survive a round trip through it. */
        private static Optional<Charset> declared(byte[] bytes) {
            return DECLARATION
                    .matcher(new String(bytes, 0, Math.min(bytes.length, HEADER_BYTES), ISO_8859_1))
                    .results()
                    .map(found -> found.group(1))
                    .filter(Charset::isSupported)
                    .map(Charset::forName)
                    .filter(charset ->
                            charset.canEncode() && Arrays.equals(new String(bytes, charset).getBytes(charset), bytes))
                    .filter(charset -> new String(new byte[] {'\n', 'a'}, charset).equals("\na"))
                    .findFirst();
        }

        private static Optional<Encoding> fromBom(byte[] bytes) {
            for (Charset charset : Arrays.asList(
                    UTF_8, Charset.forName("UTF-32LE"), Charset.forName("UTF-32BE"), UTF_16LE, UTF_16BE)) {
                byte[] bom = "\uFEFF".getBytes(charset);
                if (bytes.length >= bom.length && Arrays.equals(bytes, 0, bom.length, bom, 0, bom.length)) {
                    return Optional.of(new Encoding(charset, bom.length));
                }
            }
            return Optional.empty();
        }

        /** Without a BOM, UTF-16 shows as printable ASCII with a zero beside each character. */
        private static Optional<Encoding> unmarkedUtf16(byte[] bytes) {
            int units = Math.min(bytes.length, SAMPLE_BYTES) / 2;
            if (units < 2 || bytes.length % 2 != 0) {
                return Optional.empty();
            }
            int little = 0;
            int big = 0;
            for (int i = 0; i < 2 * units; i += 2) {
                little += bytes[i + 1] == 0 && isPrintable(bytes[i]) ? 1 : 0;
                big += bytes[i] == 0 && isPrintable(bytes[i + 1]) ? 1 : 0;
            }
            if (4 * Math.max(little, big) < 3 * units) {
                return Optional.empty();
            }
            return Optional.of(new Encoding(little > big ? UTF_16LE : UTF_16BE, 0));
        }

        private static boolean isBinary(byte[] bytes, boolean utf8) {
            int length = Math.min(bytes.length, SAMPLE_BYTES);
            int controls = 0;
            boolean nul = false;
            for (int i = 0; i < length; i++) {
                nul |= bytes[i] == 0;
                controls += bytes[i] >= 0 && !isPrintable(bytes[i]) ? 1 : 0;
            }
            return (nul && !utf8) || (controls > 1 && controls * BYTES_PER_CONTROL > length);
        }

        private static boolean isPrintable(byte b) {
            return b >= ' ' || (b >= '\t' && b <= '\r') || b == 0x1b;
        }

        private static boolean decodes(byte[] bytes, Charset charset) {
            try {
                charset.newDecoder().decode(ByteBuffer.wrap(bytes));
                return true;
            } catch (CharacterCodingException e) {
                return false;
            }
        }

        String decode(byte[] bytes) {
            return new String(bytes, bomLength, bytes.length - bomLength, charset);
        }
    }
}
