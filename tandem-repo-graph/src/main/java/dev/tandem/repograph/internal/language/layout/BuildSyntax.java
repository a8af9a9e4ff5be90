package dev.tandem.repograph.internal.language.layout;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.toml.TomlFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The syntaxes of build files. They are read without an object mapper, which takes longer to start than most queries. */
enum BuildSyntax {
    JSON,
    YAML,
    TOML;

    private static final JsonFactory LENIENT_JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final int MAX_DEPTH = 200;

    static BuildSyntax of(String path) {
        return path.endsWith(".yaml") ? YAML : path.endsWith(".toml") ? TOML : JSON;
    }

    private JsonParser open(String text) throws IOException {
        return switch (this) {
            case JSON -> LENIENT_JSON.createParser(text);
            case YAML -> new YAMLFactory().createParser(text);
            case TOML -> new TomlFactory().createParser(text);
        };
    }

    /** The first value in the text; missing if there is none. */
    JsonNode parse(String text) throws IOException {
        try (JsonParser parser = open(text)) {
            JsonToken first = parser.nextToken();
            return first == null ? NODES.missingNode() : value(parser, first, 0);
        }
    }

    private static JsonNode value(JsonParser parser, @Nullable JsonToken token, int depth) throws IOException {
        if (token == null || depth > MAX_DEPTH) {
            throw new JsonParseException(parser, "cut short or nested too deeply");
        }
        return switch (token) {
            case START_OBJECT -> {
                ObjectNode entries = NODES.objectNode();
                while (parser.nextToken() == JsonToken.FIELD_NAME) {
                    entries.set(parser.currentName(), value(parser, parser.nextToken(), depth + 1));
                }
                yield entries;
            }
            case START_ARRAY -> {
                ArrayNode items = NODES.arrayNode();
                for (JsonToken next = parser.nextToken(); next != JsonToken.END_ARRAY; next = parser.nextToken()) {
                    items.add(value(parser, next, depth + 1));
                }
                yield items;
            }
            case VALUE_STRING -> NODES.textNode(parser.getText());
            case VALUE_NULL, VALUE_EMBEDDED_OBJECT -> NODES.nullNode();
            // A number or a boolean, kept as it is written.
            default -> NODES.pojoNode(parser.getText());
        };
    }
}
