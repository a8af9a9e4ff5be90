package dev.tandem.core.tool.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import dev.tandem.core.tool.ToolSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A tool's JSON Schema, ready to check calls. References to other documents are never fetched. */
public final class ArgumentSchema {
    private static final int MAX_FAULTS = 5;
    private static final ObjectMapper MAPPER = new ObjectMapper()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .configure(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES, false);
    private static final SchemaRegistry REGISTRY = SchemaRegistry.withDefaultDialect(
            SpecificationVersion.DRAFT_2020_12,
            builder -> builder.schemaRegistryConfig(
                    SchemaRegistryConfig.builder().locale(Locale.ENGLISH).build()));

    private final Schema schema;
    private final List<String> names = new ArrayList<>();
    private final String first;

    private ArgumentSchema(JsonNode json) {
        this.schema = REGISTRY.getSchema(json);
        schema.initializeValidators();
        json.path("properties").fieldNames().forEachRemaining(names::add);
        this.first = json.path("required").path(0).asText(names.isEmpty() ? "" : names.get(0));
    }

    /**
     * Compiles a tool's schema.
     *
     * @throws IllegalArgumentException naming the tool, if it is not the schema of an object
     */
    public static ArgumentSchema of(ToolSpec tool) {
        try {
            JsonNode json = MAPPER.readTree(tool.inputSchema());
            if (!json.path("type").asText().equals("object")) {
                throw new IllegalArgumentException("its type must be \"object\"");
            }
            return new ArgumentSchema(json);
        } catch (JsonProcessingException | RuntimeException e) {
            throw new IllegalArgumentException(
                    "The tool '%s' has a broken schema: %s".formatted(tool.name(), e.getMessage()), e);
        }
    }

    /** The first required argument, or else the first: the one that a policy's patterns are about. */
    public String mainArgument() {
        return first;
    }

    /**
     * Parses and checks a call's arguments. A null where none is allowed counts as absent, as models mean it.
     *
     * @throws IllegalArgumentException saying what to mend
     */
    public ObjectNode check(String json) {
        ObjectNode arguments = parse(json);
        if (schema.validate(arguments).isEmpty()) {
            return arguments;
        }
        arguments.properties().removeIf(property -> property.getValue().isNull());
        List<String> faults = schema.validate(arguments).stream()
                .limit(MAX_FAULTS)
                .map(fault -> (fault.getInstanceLocation() + " " + fault.getMessage()).strip())
                .toList();
        if (!faults.isEmpty()) {
            throw new IllegalArgumentException(
                    "Invalid arguments: %s. This tool takes %s.".formatted(String.join("; ", faults), names));
        }
        return arguments;
    }

    private static ObjectNode parse(String json) {
        try {
            if (MAPPER.readTree(json.isBlank() ? "{}" : json) instanceof ObjectNode object) {
                return object;
            }
            throw new IllegalArgumentException("The arguments must be a JSON object.");
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("The arguments are not valid JSON: " + e.getOriginalMessage(), e);
        }
    }
}
