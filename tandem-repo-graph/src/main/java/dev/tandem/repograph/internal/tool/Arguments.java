package dev.tandem.repograph.internal.tool;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tandem.repograph.internal.edit.Edit;
import dev.tandem.repograph.internal.result.WireNames;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One call's arguments. Text is trimmed, and what is blank or null counts as absent. An unknown argument is refused. */
final class Arguments {
    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    /** What the original engine's hosts may add to any call. Names that begin with {@code __} are a host's too. */
    private static final Set<String> FROM_HOSTS = Set.of(
            Parameter.READABLE_PATHS.key(),
            Parameter.ALLOWED_TOOLS.key(),
            "actor_id",
            "writable_paths",
            "allowed_memory_tiers",
            "approvals",
            "automation_id",
            "run_id",
            "context_assertion",
            "budget_tokens");

    private final Operation operation;
    private final JsonNode json;

    Arguments(Operation operation, String text) {
        this.operation = operation;
        try {
            json = JSON.readTree(text);
        } catch (JacksonException e) {
            throw new IllegalArgumentException("The arguments are not JSON: " + e.getOriginalMessage(), e);
        }
        if (!json.isObject() && !json.isMissingNode() && !json.isNull()) {
            throw new IllegalArgumentException("The arguments must be a JSON object");
        }
        json.fieldNames().forEachRemaining(this::requireKnown);
    }

    private void requireKnown(String name) {
        boolean known = name.startsWith("__")
                || FROM_HOSTS.contains(name)
                || operation.parameters().stream()
                        .anyMatch(parameter -> parameter.key().equals(name))
                || (name.equals(Parameter.DEPTH.key()) && depthMeansLimit());
        if (!known) {
            throw new IllegalArgumentException("%s has no argument \"%s\"; its arguments are %s"
                    .formatted(operation.toolName(), name, validNames()));
        }
    }

    /** The original engine reads either name for the limit. */
    private boolean depthMeansLimit() {
        return operation.isQuery()
                && operation.isOriginal()
                && !operation.parameters().contains(Parameter.DEPTH);
    }

    private String validNames() {
        return operation.parameters().stream().map(Parameter::key).collect(Collectors.joining(", "));
    }

    Optional<String> text(Parameter parameter) {
        JsonNode value = json.path(parameter.key());
        if (has(parameter) && !value.isTextual()) {
            // Taken for absent, a scope or a filter would be dropped.
            throw new IllegalArgumentException(
                    "%s of %s must be a string".formatted(parameter.key(), operation.toolName()));
        }
        return text(value);
    }

    private static Optional<String> text(JsonNode node) {
        return Optional.of(node)
                .filter(JsonNode::isTextual)
                .map(value -> value.asText().strip())
                .filter(value -> !value.isEmpty());
    }

    String required(Parameter parameter) {
        return text(parameter).orElseThrow(() -> missing(parameter.key()));
    }

    IllegalArgumentException missing(String what) {
        return new IllegalArgumentException("%s needs %s, which is missing or blank; its arguments are %s"
                .formatted(operation.toolName(), what, validNames()));
    }

    /** The edit that a run asks {@code repo.impact} to check. Its texts are not trimmed. */
    Optional<Edit> edit() {
        return Optional.of(json.path("__edit"))
                .filter(edit -> operation == Operation.IMPACT && edit.isObject())
                .map(edit -> new Edit(
                        edit.path("path").asText(),
                        edit.path("before").asText(),
                        edit.path("after").asText()));
    }

    boolean has(Parameter parameter) {
        return json.hasNonNull(parameter.key());
    }

    /** A lone string counts as a list of one. */
    List<String> texts(Parameter parameter) {
        JsonNode node = json.path(parameter.key());
        List<JsonNode> items = new ArrayList<>();
        node.forEach(items::add);
        return (node.isArray() ? items.stream() : Stream.of(node))
                .flatMap(item -> text(item).stream())
                .toList();
    }

    /** Held to between 1 and {@code max}. What is negative or no whole number gives the default. */
    int count(Parameter parameter, int byDefault, int max) {
        boolean byOtherName = parameter == Parameter.LIMIT && !has(parameter) && depthMeansLimit();
        String digits = json.path((byOtherName ? Parameter.DEPTH : parameter).key())
                .asText()
                .strip();
        return digits.matches("\\d{1,30}")
                ? Math.max(
                        1, new BigInteger(digits).min(BigInteger.valueOf(max)).intValue())
                : byDefault;
    }

    <E extends Enum<E>> Optional<E> choice(Parameter parameter, Class<E> type) {
        return text(parameter).map(text -> WireNames.parse(type, parameter.key(), text));
    }
}
