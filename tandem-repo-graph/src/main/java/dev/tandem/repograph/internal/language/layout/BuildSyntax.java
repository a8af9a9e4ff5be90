package dev.tandem.repograph.internal.language.layout;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.dataformat.toml.TomlFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The syntaxes of build files. They are read without an object mapper, which takes longer to start than most queries. */
enum BuildSyntax {
    JSON,
    YAML,
    TOML;

    private static final JsonFactory LENIENT_JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();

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
    Setting parse(String text) throws IOException {
        try (JsonParser parser = open(text)) {
            JsonToken first = parser.nextToken();
            return first == null ? Setting.MISSING : value(parser, first, 0);
        }
    }

    private static Setting value(JsonParser parser, @Nullable JsonToken token, int depth) throws IOException {
        if (token == null || depth > MAX_DEPTH) {
            throw new JsonParseException(parser, "cut short or nested too deeply");
        }
        return switch (token) {
            case START_OBJECT -> {
                Map<String, Setting> entries = new LinkedHashMap<>();
                while (parser.nextToken() == JsonToken.FIELD_NAME) {
                    entries.put(parser.currentName(), value(parser, parser.nextToken(), depth + 1));
                }
                yield Setting.table(entries);
            }
            case START_ARRAY -> {
                List<Setting> items = new ArrayList<>();
                for (JsonToken next = parser.nextToken(); next != JsonToken.END_ARRAY; next = parser.nextToken()) {
                    items.add(value(parser, next, depth + 1));
                }
                yield Setting.list(items);
            }
            case VALUE_STRING -> Setting.string(parser.getText());
            case VALUE_NULL, VALUE_EMBEDDED_OBJECT -> Setting.NULL;
            default -> Setting.literal(parser.getText());
        };
    }
}
