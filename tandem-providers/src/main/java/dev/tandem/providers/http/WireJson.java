package dev.tandem.providers.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** Reads and builds the JSON of the model APIs. */
public final class WireJson {
    private static final ObjectMapper MAPPER =
            new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private WireJson() {}

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    /** The value, or a missing node if the text is not JSON. */
    public static JsonNode parse(String text) {
        try {
            return MAPPER.readTree(text);
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance();
        }
    }

    /** A string member, or the empty string. */
    public static String text(JsonNode node, String name) {
        JsonNode member = node.path(name);
        return member.isTextual() ? member.textValue() : "";
    }

    /** A count of tokens, or zero. */
    public static long count(JsonNode node, String name) {
        return Math.max(0, node.path(name).asLong());
    }

    /** Encoding by way of a string turns half a surrogate pair, for which a whole request is refused, into "?". */
    static byte[] encode(JsonNode body) {
        return body.toString().getBytes(UTF_8);
    }
}
