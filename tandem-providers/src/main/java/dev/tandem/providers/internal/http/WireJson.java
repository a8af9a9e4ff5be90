package dev.tandem.providers.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;

/** Builds and encodes the JSON of the model APIs. */
public final class WireJson {
    private static final ObjectMapper MAPPER =
            new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private WireJson() {}

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    /** A count of tokens, or zero. It is small enough that no sum of counts overflows. */
    public static long count(JsonNode node, String name) {
        return Math.max(0, Math.min(Integer.MAX_VALUE, node.path(name).asLong()));
    }

    /** Whether the text is one JSON object. Cheaper than parsing it, which matters for every call in a history. */
    static boolean isObject(String text) {
        try (JsonParser parser = MAPPER.createParser(text)) {
            return parser.nextToken() == JsonToken.START_OBJECT
                    && parser.skipChildren().nextToken() == null;
        } catch (IOException e) {
            return false;
        }
    }

    /** UTF-8 in which half a surrogate pair, for which a whole request is refused, has become "?". */
    static byte[] encode(JsonNode body) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator out = MAPPER.createGenerator(bytes)) {
            write(body, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static void write(JsonNode node, JsonGenerator out) throws IOException {
        if (node.isTextual()) {
            out.writeString(whole(node.textValue()));
        } else if (node.isObject()) {
            out.writeStartObject();
            for (Map.Entry<String, JsonNode> member : node.properties()) {
                out.writeFieldName(whole(member.getKey()));
                write(member.getValue(), out);
            }
            out.writeEndObject();
        } else if (node.isArray()) {
            out.writeStartArray();
            for (JsonNode item : node) {
                write(item, out);
            }
            out.writeEndArray();
        } else if (node instanceof POJONode holder && holder.getPojo() instanceof RawValue raw) {
            out.writeRawValue(whole(String.valueOf(raw.rawValue())));
        } else if (node.isBoolean() || node.isNull() || node.isIntegralNumber()) {
            out.writeRawValue(node.asText());
        } else {
            out.writeTree(node);
        }
    }

    private static String whole(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                return new String(text.getBytes(UTF_8), UTF_8);
            }
        }
        return text;
    }
}
