package dev.tandem.core.tool.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.ValueNode;
import dev.harrel.jsonschema.Error;
import dev.harrel.jsonschema.Validator;
import dev.harrel.jsonschema.ValidatorFactory;
import dev.harrel.jsonschema.providers.JacksonNode;
import dev.tandem.core.internal.text.Clip;
import dev.tandem.core.tool.ToolSpec;
import java.math.BigDecimal;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** A tool's JSON Schema, ready to check calls. References to other documents are never fetched. */
public final class ArgumentSchema {
    private static final int MAX_FAULTS = 5;
    private static final int MAX_FAULT_CHARS = 600;
    private static final int MAX_EXPONENT = 10_000;

    /** The places in a schema that hold values, in which a key such as {@code pattern} is no keyword. */
    private static final Pattern VALUES = Pattern.compile("(?<!/properties)/(default|const|enum|examples?)/");

    private static final JacksonNode.Factory NODES = new JacksonNode.Factory();
    private static final ObjectMapper MAPPER = new ObjectMapper()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .configure(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES, false)
            .setNodeFactory(new JsonNodeFactory() {
                // The validator would spend minutes on the digits of 1e99999999.
                @Override
                public ValueNode numberNode(BigDecimal number) {
                    if (Math.abs((long) number.scale()) > MAX_EXPONENT) {
                        throw new IllegalArgumentException("The number %s is out of range.".formatted(number));
                    }
                    return super.numberNode(number);
                }
            });

    private final Validator validator;
    private final URI schema;
    private final List<String> names = new ArrayList<>();
    private final String first;

    private ArgumentSchema(JsonNode json) {
        List<URI> references = new ArrayList<>();
        this.validator = new ValidatorFactory()
                .withJsonNodeFactory(NODES)
                // Real tools' schemas mix the drafts, so they are not checked against any draft's meta-schema.
                .withDisabledSchemaValidation(true)
                // Left alone, the validator skips a broken pattern, and finds a broken reference only during a call.
                .withEvaluatorFactory((context, keyword, value) -> {
                    if (value.isString()
                            && !VALUES.matcher(value.getJsonPointer()).find()) {
                        if (keyword.equals("pattern")) {
                            Pattern.compile(value.asString());
                        } else if (keyword.equals("$ref")) {
                            references.add(resolve(context.getParentUri(), value.asString()));
                        }
                    }
                    return Optional.empty();
                })
                .createValidator();
        this.schema = validator.registerSchema(json.toString());
        List.copyOf(references).forEach(reference -> validator.validate(reference, "null"));
        json.path("properties").fieldNames().forEachRemaining(names::add);
        this.first = json.path("required").path(0).asText(names.isEmpty() ? "" : names.get(0));
    }

    /** {@link URI#resolve} alone would drop a base such as {@code urn:x}. */
    private static URI resolve(URI base, String reference) {
        return reference.startsWith("#") ? URI.create(base + reference) : base.resolve(reference);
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
     * @throws IllegalArgumentException saying what to correct
     */
    public ObjectNode check(String json) {
        return check(json, faults -> "Invalid arguments: %s. This tool takes %s.".formatted(faults, names));
    }

    /** Like {@link #check(String)}, with the caller's own message for a list of faults. */
    public ObjectNode check(String json, UnaryOperator<String> message) {
        ObjectNode arguments = parse(json);
        if (faults(arguments).isEmpty()) {
            return arguments;
        }
        arguments.properties().removeIf(property -> property.getValue().isNull());
        List<String> faults = faults(arguments);
        if (!faults.isEmpty()) {
            throw new IllegalArgumentException(message.apply(String.join("; ", faults)));
        }
        return arguments;
    }

    private List<String> faults(ObjectNode arguments) {
        // As text, so that the validator reads 0.10 as 0.1.
        Validator.Result result = validator.validate(schema, arguments.toString());
        List<String> faults = result.getErrors().stream()
                .map(ArgumentSchema::describe)
                .distinct()
                .limit(MAX_FAULTS)
                .toList();
        return faults.isEmpty() && !result.isValid() ? List.of("they do not match the schema") : faults;
    }

    private static String describe(Error fault) {
        // A schema of "false", as in "additionalProperties": false, is the only one that fails with no keyword.
        String problem =
                fault.getKeyword() == null ? "is not allowed" : Clip.counted(fault.getError(), MAX_FAULT_CHARS);
        // The validator writes a list inside a second pair of brackets.
        return (fault.getInstanceLocation() + " " + problem.replaceAll("\\[(\\[.*])]", "$1")).strip();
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
