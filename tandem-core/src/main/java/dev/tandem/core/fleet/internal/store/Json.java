package dev.tandem.core.fleet.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.internal.files.AtomicFiles;
import dev.tandem.core.internal.storage.StoredJson;
import dev.tandem.core.internal.text.LenientJson;
import dev.tandem.core.internal.workspace.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.util.Locale;
import java.util.function.Function;

/** Binds the fleet's stored records to versioned JSON. Enum constants are stored in lower case. */
public final class Json {
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .build();

    private Json() {}

    public static ObjectNode object() {
        return StoredJson.object();
    }

    /** One line of JSON, with its line end. */
    public static byte[] line(JsonNode json) {
        return (StoredJson.write(json) + "\n").getBytes(UTF_8);
    }

    public static ObjectNode tree(Object value) {
        return MAPPER.valueToTree(value);
    }

    /** Any fault is an IOException that names {@code source}. */
    public static <T> T bind(Object source, JsonNode json, Class<T> type) throws IOException {
        try {
            return MAPPER.treeToValue(json, type);
        } catch (JsonProcessingException e) {
            throw new IOException("%s is damaged: %s".formatted(source, e.getOriginalMessage()), e);
        }
    }

    public static void write(Path file, int version, Record value, AtomicFiles.Option... options) throws IOException {
        AtomicFiles.replace(file, line(object().put("version", version).setAll(tree(value))), options);
    }

    /** Reads what {@link #write} wrote. Any fault, also one that {@code convert} finds, is an IOException that names the file. */
    public static <S, T> T read(Path file, int version, Class<S> type, Function<S, T> convert) throws IOException {
        JsonNode json = LenientJson.parse(new String(Files.readAllBytes(file), UTF_8));
        requireVersion(file, json, version);
        try {
            return convert.apply(bind(file, json, type));
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new IOException("%s is damaged: %s".formatted(file, e.getMessage()), e);
        }
    }

    public static Path path(String stored) {
        return FileNames.resolve(Path.of("").toAbsolutePath(), stored);
    }

    /** Refuses a later version. */
    public static void requireVersion(Path file, JsonNode json, int version) throws IOException {
        if (!json.path("version").isInt() || json.path("version").asInt() < 1) {
            throw new IOException(file + " is damaged: it has no version");
        }
        if (json.path("version").asInt() > version) {
            throw new IOException("%s has version %s, and this release reads version %d"
                    .formatted(file, json.path("version"), version));
        }
    }

    public static String name(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
