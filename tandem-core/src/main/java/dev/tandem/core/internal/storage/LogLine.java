package dev.tandem.core.internal.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.zip.CRC32C;

/** One line of a log, without its line end: a JSON object that opens with the checksum of the bytes after it. */
public final class LogLine {
    static final int MAX_BYTES = 64 << 20;

    private static final String OPENING = "{\"crc\":\"";
    private static final int SEAL_BYTES = OPENING.length() + 8 + "\",".length();

    private final byte[] bytes;
    private final long offset;

    LogLine(byte[] bytes, long offset) {
        this.bytes = bytes;
        this.offset = offset;
    }

    /** The line for a record, with its line end. */
    static byte[] encode(Object record) {
        byte[] json = (StoredJson.write(record) + "\n").getBytes(UTF_8);
        if (json.length > MAX_BYTES - SEAL_BYTES) {
            throw new IllegalArgumentException("A record may take 64 MiB, not " + json.length + " bytes");
        }
        byte[] line = Arrays.copyOf(seal(json, 1, json.length - 1).getBytes(UTF_8), SEAL_BYTES + json.length - 1);
        System.arraycopy(json, 1, line, SEAL_BYTES, json.length - 1);
        return line;
    }

    private static String seal(byte[] bytes, int from, int to) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, from, to - from);
        return OPENING + HexFormat.of().toHexDigits((int) crc.getValue()) + "\",";
    }

    /** Where in the file it starts. */
    public long offset() {
        return offset;
    }

    boolean isBlank() {
        return bytes.length == 0;
    }

    boolean isSound() {
        return isSound(0, bytes.length);
    }

    private boolean isSound(int from, int to) {
        return to - from > SEAL_BYTES
                && new String(bytes, from, SEAL_BYTES, ISO_8859_1).equals(seal(bytes, from + SEAL_BYTES, to));
    }

    /**
     * The first sound record among damage, at or after a file offset. Quotes are escaped inside JSON strings, so a
     * record's opening cannot occur within another, and one that lost its line end is still found.
     */
    Optional<LogLine> soundPiece(long fromOffset) {
        String text = new String(bytes, ISO_8859_1);
        int start = text.indexOf(OPENING, (int) Math.max(0, fromOffset - offset));
        while (start >= 0) {
            int next = text.indexOf(OPENING, start + 1);
            int end = text.lastIndexOf('}', next < 0 ? text.length() : next) + 1;
            if (isSound(start, end)) {
                return Optional.of(new LogLine(Arrays.copyOfRange(bytes, start, end), offset + start));
            }
            start = next;
        }
        return Optional.empty();
    }

    /** Its first characters, for a look that is cheaper than parsing. */
    public String start(int length) {
        return new String(bytes, 0, Math.min(length, bytes.length), ISO_8859_1);
    }

    /** The record without its checksum. Throws {@link IllegalArgumentException} if it is not JSON. */
    public JsonNode json() {
        return ((ObjectNode) StoredJson.read(new String(bytes, UTF_8))).without("crc");
    }
}
