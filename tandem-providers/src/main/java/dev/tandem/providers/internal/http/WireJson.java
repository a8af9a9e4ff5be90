package dev.tandem.providers.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;

/** Builds and encodes the JSON of the model APIs. */
public final class WireJson {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    private WireJson() {}

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    /** A count of tokens, or zero. It is small enough that no sum of counts overflows. */
    public static long count(JsonNode node, String name) {
        return Math.max(0, Math.min(Integer.MAX_VALUE, node.path(name).asLong()));
    }

    /** A cost, if there is a sound one. Digits past the twelfth place are the noise of a sum of doubles. */
    public static Optional<BigDecimal> dollars(JsonNode node, String name) {
        double value = node.path(name).isNumber() ? node.path(name).doubleValue() : -1;
        return value >= 0 && value <= Integer.MAX_VALUE
                ? Optional.of(BigDecimal.valueOf(value)
                        .setScale(12, RoundingMode.HALF_EVEN)
                        .stripTrailingZeros())
                : Optional.empty();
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

    /** Goes through a string, which turns half a surrogate pair into "?". An API would refuse the whole request. */
    static byte[] encode(JsonNode body) {
        try {
            return MAPPER.writeValueAsString(body).getBytes(UTF_8);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
