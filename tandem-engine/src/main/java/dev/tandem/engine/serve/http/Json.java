package dev.tandem.engine.serve.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.databind.util.RawValue;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/**
 * JSON for the wire. A record is written without its empty {@code Optional}s, and with enum constants in lower case.
 * What clients send is read within limits.
 */
public final class Json {
    private static final int MAX_DEPTH = 64;

    /** A parsed tree takes many times the memory of its text, so the number of tokens is limited too. */
    private static final int MAX_TOKENS = 200_000;

    private static final ObjectMapper OURS = JsonMapper.builder()
            .addModule(new Jdk8Module())
            .addModule(new SimpleModule().addSerializer(Path.class, ToStringSerializer.instance))
            .defaultPropertyInclusion(JsonInclude.Value.construct(Include.NON_ABSENT, Include.ALWAYS))
            .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();
    private static final ObjectMapper THEIRS = new ObjectMapper(JsonFactory.builder()
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .maxTokenCount(MAX_TOKENS)
                            .build())
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private Json() {}

    public static ObjectNode object() {
        return OURS.createObjectNode();
    }

    /** Each item in its wire form, for writing as an array. */
    public static <T, R> List<R> array(Collection<T> items, Function<? super T, R> shape) {
        return items.stream().map(shape).toList();
    }

    /** A record or a map, as an object to which more can be added. */
    public static ObjectNode tree(Object value) {
        return OURS.valueToTree(value);
    }

    /** Binds JSON that the server itself wrote or checked. */
    public static <T> T convert(JsonNode ours, Class<T> type) {
        return OURS.convertValue(ours, type);
    }

    /** The end of a message about an unknown name. */
    static String expected(List<String> known) {
        return known.isEmpty() ? "; this route takes none" : "; expected " + String.join(", ", known);
    }

    public static String lowerCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** Reads what a model wrote. If that is not JSON within our limits, it stays text. */
    public static JsonNode readOrQuote(String text) {
        try {
            return text.isBlank() ? object() : THEIRS.readTree(text);
        } catch (JsonProcessingException e) {
            return TextNode.valueOf(text);
        }
    }

    /** JSON text that one of our libraries wrote, to be sent as it is. Half a surrogate pair, which UTF-8 cannot hold, becomes "?". */
    public static JsonNode verbatim(String json) {
        return OURS.getNodeFactory().rawValueNode(new RawValue(new String(json.getBytes(UTF_8), UTF_8)));
    }

    public static JsonNode read(byte[] ours) throws IOException {
        return OURS.readTree(ours);
    }

    public static byte[] bytes(Object json) {
        try {
            return OURS.writeValueAsBytes(json);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    static JsonNode readRequest(byte[] body) {
        try {
            return THEIRS.readTree(body);
        } catch (StreamConstraintsException e) {
            throw ApiException.invalid(
                    "The JSON is past a limit: " + e.getOriginalMessage().replaceAll(", from `.*`", ""));
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String place = at == null ? "" : " at line %s, column %s".formatted(at.getLineNr(), at.getColumnNr());
            throw ApiException.invalid("The body is not valid JSON%s: %s"
                    .formatted(place, e.getOriginalMessage().replaceAll("\\[Source: [^;]*; ", "[")));
        } catch (IOException e) {
            throw ApiException.invalid("The body is not valid JSON: " + e.getMessage());
        }
    }
}
