package dev.tandem.core.fleet.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.internal.storage.StoredJson;
import dev.tandem.core.internal.text.LenientJson;
import dev.tandem.core.internal.workspace.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Reads and writes the fleet's versioned JSON. */
public final class Json {

    private Json() {}

    public static ObjectNode object() {
        return StoredJson.object();
    }

    /** One line of JSON, with its line end. */
    public static byte[] line(JsonNode json) {
        return (StoredJson.write(json) + "\n").getBytes(UTF_8);
    }

    public static byte[] versioned(int version, ObjectNode fields) {
        return line(object().put("version", version).setAll(fields));
    }

    /** Reads a file that {@link #versioned} wrote. Whatever is wrong with it is an IOException that names it. */
    public static <T> T read(Path file, int version, Function<JsonNode, T> reader) throws IOException {
        JsonNode json = LenientJson.parse(new String(Files.readAllBytes(file), UTF_8));
        requireVersion(file, json, version);
        try {
            return reader.apply(json);
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new IOException("%s is damaged: %s".formatted(file, e.getMessage()), e);
        }
    }

    public static void requireVersion(Path file, JsonNode json, int version) throws IOException {
        if (!json.path("version").isInt()) {
            throw new IOException(file + " is damaged: it has no version");
        }
        if (json.path("version").asInt() != version) {
            throw new IOException("%s has version %s, and this release reads version %d"
                    .formatted(file, json.path("version"), version));
        }
    }

    public static String text(JsonNode json, String field) {
        return StoredJson.text(json, field);
    }

    public static Path path(JsonNode json, String field) {
        return FileNames.resolve(Path.of("").toAbsolutePath(), text(json, field));
    }

    public static <T> List<T> list(JsonNode json, String field, Function<JsonNode, T> reader) {
        return json.path(field).valueStream().map(reader).toList();
    }

    public static String name(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    public static <E extends Enum<E>> E constant(JsonNode json, String field, Class<E> type) {
        return Enum.valueOf(type, text(json, field).toUpperCase(Locale.ROOT));
    }
}
