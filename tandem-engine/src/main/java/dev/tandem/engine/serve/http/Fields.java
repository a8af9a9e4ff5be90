package dev.tandem.engine.serve.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A JSON object of a request. A null counts as absent, and a value of the wrong type is an error that names it. */
public final class Fields {
    private final ObjectNode json;
    private final String prefix;

    private Fields(ObjectNode json, String prefix) {
        this.json = json;
        this.prefix = prefix;
    }

    public static Fields of(JsonNode json) {
        if (json instanceof ObjectNode object) {
            return new Fields(object, "");
        }
        throw wrong("The body", "a JSON object", json);
    }

    private static ApiException wrong(String name, String expected, JsonNode found) {
        return ApiException.invalid(
                "%s must be %s; found %s".formatted(name, expected, Json.lowerCase(found.getNodeType())));
    }

    private Optional<JsonNode> value(String name, String expected, Predicate<JsonNode> fits) {
        Optional<JsonNode> value = Optional.ofNullable(json.get(name)).filter(found -> !found.isNull());
        if (value.isPresent() && !fits.test(value.get())) {
            throw wrong(prefix + name, expected, value.get());
        }
        return value;
    }

    public ObjectNode json() {
        return json;
    }

    /** Refuses any other field. For requests where a misspelt one would change what runs. */
    public Fields only(String... names) {
        for (Map.Entry<String, JsonNode> field : json.properties()) {
            if (!List.of(names).contains(field.getKey())) {
                throw ApiException.invalid(
                        "Unknown field %s; expected %s".formatted(prefix + field.getKey(), String.join(", ", names)));
            }
        }
        return this;
    }

    /** The first of these spellings whose text is not blank. */
    public Optional<String> text(String... names) {
        return Stream.of(names)
                .flatMap(name -> anyText(name).stream())
                .filter(text -> !text.isBlank())
                .findFirst();
    }

    /** Blank text too. */
    public Optional<String> anyText(String name) {
        return value(name, "a string", JsonNode::isTextual).map(JsonNode::asText);
    }

    public String required(String... names) {
        return text(names).orElseThrow(() -> missing(String.join(" or ", names)));
    }

    public ApiException missing(String name) {
        return ApiException.invalid(prefix + name + " is required");
    }

    public Optional<Boolean> flag(String name) {
        return value(name, "true or false", JsonNode::isBoolean).map(JsonNode::asBoolean);
    }

    public Optional<Long> number(String name, long least, long most) {
        return value(name, "a number", JsonNode::isNumber)
                .map(number -> wholeNumber(prefix + name, number.asText(), least, most));
    }

    static long wholeNumber(String name, String text, long least, long most) {
        if (text.matches("\\d{1,18}") && Long.parseLong(text) >= least && Long.parseLong(text) <= most) {
            return Long.parseLong(text);
        }
        String range = most == Long.MAX_VALUE ? "from " + least : "from %s to %s".formatted(least, most);
        throw ApiException.invalid("%s must be a whole number %s, not '%s'".formatted(name, range, text));
    }

    /** A constant, by its name in any letter case. */
    public <E extends Enum<E>> Optional<E> choice(String name, Class<E> type) {
        List<E> constants = List.of(type.getEnumConstants());
        return text(name)
                .map(given -> constants.stream()
                        .filter(constant -> constant.name().equalsIgnoreCase(given.strip()))
                        .findFirst()
                        .orElseThrow(() -> ApiException.invalid("%s is '%s'; expected one of %s"
                                .formatted(
                                        prefix + name,
                                        given,
                                        constants.stream().map(Json::lowerCase).collect(Collectors.joining(", "))))));
    }

    public Optional<Fields> object(String name) {
        return value(name, "an object", JsonNode::isObject)
                .map(object -> new Fields((ObjectNode) object, prefix + name + "."));
    }

    public Optional<List<String>> texts(String name) {
        return items(name, "a string", JsonNode::isTextual)
                .map(items -> items.stream().map(JsonNode::asText).toList());
    }

    public List<Fields> objects(String name) {
        List<JsonNode> items = items(name, "an object", JsonNode::isObject).orElse(List.of());
        return IntStream.range(0, items.size())
                .mapToObj(i -> new Fields((ObjectNode) items.get(i), "%s%s[%s].".formatted(prefix, name, i)))
                .toList();
    }

    private Optional<List<JsonNode>> items(String name, String expected, Predicate<JsonNode> fits) {
        Optional<List<JsonNode>> items = value(name, "an array", JsonNode::isArray)
                .map(array -> array.valueStream().toList());
        items.orElse(List.of()).stream().filter(fits.negate()).findFirst().ifPresent(item -> {
            throw wrong("Each item of " + prefix + name, expected, item);
        });
        return items;
    }
}
