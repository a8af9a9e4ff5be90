package dev.tandem.providers.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.tandem.core.fleet.CliOutput;
import dev.tandem.core.fleet.CliRun;
import java.util.Objects;
import java.util.stream.Collectors;

/** A run of a program that prints one JSON object on each line. */
abstract class JsonRun implements CliRun {
    /** The fleet bounds a line's length, so no string in it needs another bound. */
    static final ObjectMapper JSON = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(Integer.MAX_VALUE)
                            .build())
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    @Override
    public final void read(String line, CliOutput out) {
        JsonNode event = parse(line);
        if (!event.isObject() || !read(event, out)) {
            out.unrecognized(line);
        }
    }

    /** Returns whether the event is of a known type. */
    abstract boolean read(JsonNode event, CliOutput out);

    /** The text's value, or a missing node if it is not JSON. */
    static JsonNode parse(String text) {
        try {
            return JSON.readTree(text);
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance();
        }
    }

    /** A field's text. Empty if it is missing, null or not text. */
    static String text(JsonNode node, String field) {
        return Objects.requireNonNullElse(node.path(field).textValue(), "");
    }

    /** The text of a string, or of a list of content blocks. Other blocks are only named. */
    static String content(JsonNode content) {
        if (content.isTextual()) {
            return content.textValue();
        }
        return content.valueStream()
                .map(block -> block.has("text") ? text(block, "text") : "[" + text(block, "type") + "]")
                .collect(Collectors.joining("\n"));
    }

    static String json(JsonNode input) {
        return input.isMissingNode() ? "{}" : input.toString();
    }

    /** Whether an HTTP status means a wrong key, account or model, so that every further turn would fail too. */
    static boolean isMisconfiguration(int status) {
        return status >= 401 && status <= 404;
    }
}
