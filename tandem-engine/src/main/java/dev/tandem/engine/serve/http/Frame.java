package dev.tandem.engine.serve.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Map;

/** One server-sent event, encoded once for all its readers. */
public final class Frame {
    static final Frame KEEP_ALIVE = new Frame(": keep-alive", new byte[0]);

    private static final int END_BYTES = 2;

    private record Notice(String type, Map<String, ?> properties) {}

    private final byte[] bytes;
    private final int dataStart;

    private Frame(String head, byte[] data) {
        dataStart = head.length();
        bytes = Arrays.copyOf(head.getBytes(UTF_8), dataStart + data.length + END_BYTES);
        System.arraycopy(data, 0, bytes, dataStart, data.length);
        Arrays.fill(bytes, bytes.length - END_BYTES, bytes.length, (byte) '\n');
    }

    /** An event from which a reader can resume. */
    public static Frame of(long id, Object data) {
        return new Frame("id: " + id + "\ndata: ", Json.bytes(data));
    }

    /** A notice to one reader, which is not part of the log. */
    public static Frame notice(String type, Map<String, ?> properties) {
        return new Frame("data: ", Json.bytes(new Notice(type, properties)));
    }

    public JsonNode data() {
        return Json.verbatim(new String(bytes, dataStart, bytes.length - dataStart - END_BYTES, UTF_8));
    }

    public int size() {
        return bytes.length;
    }

    void writeTo(OutputStream out) throws IOException {
        out.write(bytes);
    }
}
