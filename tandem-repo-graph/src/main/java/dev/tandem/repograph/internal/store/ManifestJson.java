package dev.tandem.repograph.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.tandem.core.internal.workspace.Entry;
import dev.tandem.repograph.internal.scan.ManifestItem;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * The content of {@code repo-index.json}. Its last member is a checksum of all the text before it.
 * Its list of files is for people and other programs: we read the {@link Manifest} among the parts, which is quicker.
 *
 * @param root the folder that it was made for
 * @param languages the fingerprint of the languages that made it
 * @param parts the files beside it that hold the bulk data
 */
record ManifestJson(String root, String languages, List<String> parts) {
    private static final JsonFactory JSON = new JsonFactory();
    private static final int TRAILER_BYTES = trailer(new byte[0], 0).length;

    byte[] encode(List<ManifestItem> items, String rootLabel, long nowMillis) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator out = JSON.createGenerator(bytes)) {
            out.disable(JsonGenerator.Feature.AUTO_CLOSE_JSON_CONTENT);
            out.writeStartObject();
            out.writeNumberField("version", ChecksummedFile.VERSION);
            out.writeStringField("root", root);
            out.writeStringField("root_label", rootLabel);
            out.writeNumberField("indexed_unix_ms", nowMillis);
            out.writeStringField("languages", languages);
            out.writeFieldName("parts");
            out.writeArray(parts.toArray(String[]::new), 0, parts.size());
            out.writeArrayFieldStart("manifest");
            for (ManifestItem item : items) {
                write(out, item);
            }
            out.writeEndArray();
        }
        bytes.write(trailer(bytes.toByteArray(), bytes.size()));
        return bytes.toByteArray();
    }

    private static byte[] trailer(byte[] text, int length) {
        String checksum = HexFormat.of().toHexDigits(ChecksummedFile.checksum(ByteBuffer.wrap(text, 0, length)));
        return (",\"checksum\":\"" + checksum + "\"}\n").getBytes(UTF_8);
    }

    private static void write(JsonGenerator out, ManifestItem item) throws IOException {
        Entry entry = item.entry();
        out.writeStartObject();
        out.writeStringField("path", entry.path());
        out.writeNumberField("size_bytes", entry.size());
        out.writeNumberField("modified_unix_ms", TimeUnit.NANOSECONDS.toMillis(entry.modifiedNanos()));

        if (item.key() != null) {
            out.writeStringField("sha256", HexFormat.of().formatHex(item.key().digest()));
            out.writeStringField("language", item.key().language());
        }
        if (item.skipped() != null) {
            out.writeStringField("skipped", item.skipped().name());
        }
        out.writeRaw('\n');
        out.writeEndObject();
    }

    static ManifestJson decode(byte[] bytes) throws IOException {
        try (JsonParser in = JSON.createParser(bytes)) {
            if (in.nextToken() != JsonToken.START_OBJECT || !"version".equals(in.nextFieldName())) {
                throw new CorruptIndexException("it has no format version");
            }
            if (in.nextIntValue(-1) != ChecksummedFile.VERSION) {
                throw new CorruptIndexException(
                        "its version is %s; expected %s".formatted(in.getText(), ChecksummedFile.VERSION));
            }
            int length = Math.max(0, bytes.length - TRAILER_BYTES);
            if (!Arrays.equals(trailer(bytes, length), Arrays.copyOfRange(bytes, length, bytes.length))) {
                throw new CorruptIndexException("its checksum is wrong");
            }
            return readBody(in);
        } catch (JacksonException e) {
            throw new CorruptIndexException("it is not JSON");
        }
    }

    private static ManifestJson readBody(JsonParser in) throws IOException {
        String root = "";
        String languages = "";
        List<String> parts = new ArrayList<>();
        for (String field; (field = in.nextFieldName()) != null && !field.equals("manifest"); ) {
            in.nextToken();
            switch (field) {
                case "root" -> root = in.getText();
                case "languages" -> languages = in.getText();
                case "parts" -> {
                    while (in.nextToken() == JsonToken.VALUE_STRING) {
                        parts.add(in.getText());
                    }
                }
                default -> in.skipChildren();
            }
        }
        return new ManifestJson(root, languages, parts);
    }
}
