package dev.tandem.core.internal.storage;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.exc.InvalidNullException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.HexFormat;

/**
 * JSON for stored formats. Any Java string comes back as it went in, whatever its length. A missing or mistyped field
 * is an {@link IllegalArgumentException}.
 */
public final class StoredJson {
    private static final ObjectMapper MAPPER = new ObjectMapper(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(Integer.MAX_VALUE)
                            .build())
                    .build())
            .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .setEnumNamingStrategy(EnumNamingStrategies.SNAKE_CASE)
            .setDefaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL));

    private StoredJson() {}

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    /** The JSON of a record, with names in snake case. */
    public static ObjectNode tree(Object value) {
        return MAPPER.valueToTree(value);
    }

    /** Reads a record. An unknown field is refused, and so is a missing one unless its component accepts null. */
    public static <T> T bind(JsonNode json, Class<T> type) {
        if (!json.isObject()) {
            throw new IllegalArgumentException("it is not a JSON object");
        }
        try {
            return MAPPER.treeToValue(json, type);
        } catch (InvalidNullException e) {
            throw new IllegalArgumentException("it has no value in '" + e.getPropertyName() + "'", e);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(e.getOriginalMessage(), e);
        }
    }

    /** One line, which UTF-8 can encode: half a surrogate pair is written as an escape. */
    public static String write(Object json) {
        try {
            return escapeLoneSurrogates(MAPPER.writeValueAsString(json));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String escapeLoneSurrogates(String json) {
        StringBuilder escaped = new StringBuilder();
        int copied = 0;
        for (int i = 0; i < json.length(); ) {
            int c = json.codePointAt(i);
            if (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE) {
                escaped.append(json, copied, i)
                        .append("\\u")
                        .append(HexFormat.of().toHexDigits((char) c));
                copied = i + 1;
            }
            i += Character.charCount(c);
        }
        return copied == 0 ? json : escaped.append(json, copied, json.length()).toString();
    }

    public static JsonNode read(String text) {
        try {
            return MAPPER.readTree(text);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("it is not JSON: " + e.getOriginalMessage(), e);
        }
    }

    public static String text(JsonNode json, String field) {
        if (!json.path(field).isTextual()) {
            throw new IllegalArgumentException("it has no text in '" + field + "'");
        }
        return json.path(field).textValue();
    }

    public static Instant time(String text) {
        try {
            return Instant.parse(text);
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException("'" + text + "' is not a time", e);
        }
    }
}
