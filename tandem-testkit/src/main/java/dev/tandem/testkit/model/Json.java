package dev.tandem.testkit.model;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Short ways to read and write the wire's JSON. */
final class Json {
    private static final ObjectMapper MAPPER =
            new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private Json() {}

    /** An object from alternating names and values. */
    static ObjectNode object(@Nullable Object... members) {
        ObjectNode node = MAPPER.createObjectNode();
        for (int i = 0; i < members.length; i += 2) {
            node.set(String.valueOf(members[i]), tree(members[i + 1]));
        }
        return node;
    }

    static ArrayNode array(JsonNode... items) {
        return MAPPER.createArrayNode().addAll(List.of(items));
    }

    private static JsonNode tree(@Nullable Object value) {
        if (value instanceof JsonNode node) {
            return node;
        }
        return value instanceof String text ? MAPPER.getNodeFactory().textNode(text) : MAPPER.valueToTree(value);
    }

    static JsonNode parse(String text) {
        try {
            return MAPPER.readTree(text);
        } catch (JsonProcessingException e) {
            throw new Rejection("Invalid JSON: " + e.getOriginalMessage());
        }
    }

    /** A string member, or the empty string. */
    static String text(JsonNode node, String name) {
        JsonNode member = node.path(name);
        return member.isTextual() ? member.textValue() : "";
    }

    /** Content as all three APIs allow it: a string, or blocks of which some have text. */
    static String flatten(JsonNode content) {
        return content.isTextual() ? content.textValue() : String.join("\n", content.findValuesAsText("text"));
    }

    static String freshId(String prefix) {
        return prefix + Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), Character.MAX_RADIX);
    }
}
