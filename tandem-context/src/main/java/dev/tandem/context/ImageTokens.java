package dev.tandem.context;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;

/** A cautious estimate of what an image costs, from the size in its header. */
final class ImageTokens {
    /** Providers weigher large images down, so the cost has a ceiling. An image of unknown size is charged this. */
    static final int MOST = 5000;

    /** Providers that count tiles charge about this much for the smallest image. */
    private static final int BASE = 260;

    private static final int PIXELS_PER_TOKEN = 400;

    private ImageTokens() {}

    static int estimate(byte[] image) {
        long pixels;
        try {
            pixels = pixels(image);
        } catch (IndexOutOfBoundsException truncated) {
            return MOST;
        }
        return pixels <= 0 ? MOST : (int) Math.min(MOST, BASE + pixels / PIXELS_PER_TOKEN);
    }

    private static long pixels(byte[] image) {
        ByteBuffer bytes = ByteBuffer.wrap(image);
        String magic = new String(image, 0, Math.min(16, image.length), ISO_8859_1);
        if (magic.startsWith("PNG", 1)) {
            return Integer.toUnsignedLong(bytes.getInt(16)) * Integer.toUnsignedLong(bytes.getInt(20));
        }
        if (magic.startsWith("GIF8")) {
            return (long) bytes.order(LITTLE_ENDIAN).getChar(6) * bytes.getChar(8);
        }
        if (magic.startsWith("WEBP", 8)) {
            return webp(bytes.order(LITTLE_ENDIAN), magic.substring(12));
        }
        return bytes.getChar(0) == 0xFFD8 ? jpeg(bytes) : 0;
    }

    private static long webp(ByteBuffer bytes, String chunk) {
        return switch (chunk) {
            case "VP8 " -> (long) (bytes.getChar(26) & 0x3FFF) * (bytes.getChar(28) & 0x3FFF);
            case "VP8L" -> ((bytes.getInt(21) & 0x3FFF) + 1L) * ((bytes.getInt(21) >> 14 & 0x3FFF) + 1);
            case "VP8X" -> ((bytes.getInt(23) >>> 8) + 1L) * ((bytes.getInt(26) >>> 8) + 1);
            default -> 0;
        };
    }

    /** Skips from segment to segment until the start of a frame, which is any marker in C0..CF but C4, C8 and CC. */
    private static long jpeg(ByteBuffer bytes) {
        for (int at = 2; bytes.get(at) == (byte) 0xFF; at += 2 + bytes.getChar(at + 2)) {
            int marker = bytes.get(at + 1) & 0xFF;
            if (marker >> 4 == 0xC && (marker == 0xC0 || marker % 4 != 0)) {
                return (long) bytes.getChar(at + 5) * bytes.getChar(at + 7);
            }
        }
        return 0;
    }
}
