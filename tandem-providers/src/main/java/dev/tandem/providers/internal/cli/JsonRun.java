package dev.tandem.providers.internal.cli;

import static dev.tandem.core.internal.text.LenientJson.parse;
import static dev.tandem.core.internal.text.LenientJson.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.tandem.core.fleet.CliOutput;
import dev.tandem.core.fleet.CliRun;
import java.util.stream.Collectors;

/** A run of a program that prints one JSON object on each line. */
abstract class JsonRun implements CliRun {
    static final JsonNodeFactory JSON = JsonNodeFactory.instance;

    @Override
    public final void read(String line, CliOutput out) {
        JsonNode event = parse(line);
        if (!event.isObject() || !read(event, out)) {
            out.unrecognized(line);
        }
    }

    /** Returns whether the event is of a known type. */
    abstract boolean read(JsonNode event, CliOutput out);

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
