package dev.tandem.core.tool.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.tool.Description;
import java.lang.reflect.Constructor;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A Java type as JSON: its schema, and the way from a value that fits the schema to an instance. */
record JsonType(ObjectNode schema, BiFunction<JsonNode, JsonType.Paths, Object> reader) {
    /** Turns a model's text into a path. */
    @FunctionalInterface
    interface Paths {
        Path resolve(String text);
    }

    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private static final ClassValue<JsonType> RECORDS = new ClassValue<>() {
        @Override
        protected JsonType computeValue(Class<?> type) {
            return ofRecord(type, List.of());
        }
    };

    static JsonType of(Class<? extends Record> type) {
        return RECORDS.get(type);
    }

    private static ObjectNode typed(String type) {
        return JsonNodeFactory.instance.objectNode().put("type", type);
    }

    private static JsonType scalar(ObjectNode schema, Function<JsonNode, Object> reader) {
        return new JsonType(schema, (node, paths) -> reader.apply(node));
    }

    private static JsonType of(Type type, List<Class<?>> enclosing) {
        if (type == String.class) {
            return scalar(typed("string"), JsonNode::asText);
        } else if (type == boolean.class || type == Boolean.class) {
            return scalar(typed("boolean"), JsonNode::asBoolean);
        } else if (type == int.class || type == Integer.class) {
            return scalar(
                    typed("integer"),
                    node -> inRange(node, node.canConvertToInt()).intValue());
        } else if (type == long.class || type == Long.class) {
            return scalar(
                    typed("integer"),
                    node -> inRange(node, node.canConvertToLong()).longValue());
        } else if (type == double.class || type == Double.class) {
            return scalar(typed("number"), JsonNode::doubleValue);
        } else if (type == float.class || type == Float.class) {
            return scalar(typed("number"), JsonNode::floatValue);
        } else if (type == BigDecimal.class) {
            return scalar(typed("number"), JsonNode::decimalValue);
        } else if (type == Instant.class) {
            return scalar(typed("string").put("format", "date-time"), node -> instant(node.asText()));
        } else if (type == UUID.class) {
            return scalar(typed("string").put("format", "uuid"), node -> uuid(node.asText()));
        } else if (type == Path.class) {
            return new JsonType(typed("string"), (node, paths) -> paths.resolve(node.asText()));
        } else if (type instanceof Class<?> named && named.isEnum()) {
            return ofEnum(named);
        } else if (type instanceof Class<?> named && named.isRecord()) {
            return ofRecord(named, enclosing);
        } else if (type instanceof ParameterizedType generic && generic.getRawType() == List.class) {
            return listOf(of(generic.getActualTypeArguments()[0], enclosing));
        } else if (type instanceof ParameterizedType generic && generic.getRawType() == Set.class) {
            return setOf(of(generic.getActualTypeArguments()[0], enclosing));
        } else if (type instanceof ParameterizedType generic
                && generic.getRawType() == Map.class
                && generic.getActualTypeArguments()[0] == String.class) {
            return mapOf(of(generic.getActualTypeArguments()[1], enclosing));
        }
        throw new IllegalArgumentException(
                "A tool's argument cannot be a %s, as in %s. Use a string, boolean, number, enum, record, List, Set, Map, Instant, UUID or Path."
                        .formatted(
                                type.getTypeName(),
                                enclosing.get(enclosing.size() - 1).getName()));
    }

    private static JsonNode inRange(JsonNode number, boolean fits) {
        if (!fits) {
            throw new IllegalArgumentException("The number " + number + " is too large");
        }
        return number;
    }

    private static Instant instant(String text) {
        try {
            return OffsetDateTime.parse(text).toInstant();
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException(
                    "'%s' is not a time with an offset, such as 2026-01-05T09:00:00Z".formatted(text), e);
        }
    }

    /** {@link UUID#fromString} alone would take {@code 1-2-3-4-5}. */
    private static UUID uuid(String text) {
        if (!UUID_TEXT.matcher(text).matches()) {
            throw new IllegalArgumentException("'%s' is not a UUID".formatted(text));
        }
        return UUID.fromString(text);
    }

    private static JsonType ofEnum(Class<?> type) {
        ObjectNode schema = typed("string");
        Map<String, Object> constants = new HashMap<>();
        for (Object constant : Objects.requireNonNull(type.getEnumConstants())) {
            String name = ((Enum<?>) constant).name();
            constants.put(name, constant);
            schema.withArrayProperty("enum").add(name);
        }
        return scalar(schema, node -> Objects.requireNonNull(constants.get(node.asText())));
    }

    private static JsonType listOf(JsonType item) {
        return new JsonType(
                typed("array").set("items", item.schema),
                (node, paths) -> node.valueStream()
                        .map(each -> item.reader.apply(each, paths))
                        .toList());
    }

    /** Keeps the model's order. A repeated item counts once. */
    private static JsonType setOf(JsonType item) {
        JsonType list = listOf(item);
        return new JsonType(
                list.schema,
                (node, paths) ->
                        Collections.unmodifiableSet(new LinkedHashSet<>((List<?>) list.reader.apply(node, paths))));
    }

    private static JsonType mapOf(JsonType value) {
        return new JsonType(typed("object").set("additionalProperties", value.schema), (node, paths) -> {
            Map<String, Object> entries = new LinkedHashMap<>();
            node.properties()
                    .forEach(entry -> entries.put(entry.getKey(), value.reader.apply(entry.getValue(), paths)));
            return Collections.unmodifiableMap(entries);
        });
    }

    private static JsonType ofRecord(Class<?> type, List<Class<?>> enclosing) {
        if (enclosing.contains(type)) {
            throw new IllegalArgumentException(type.getName() + " holds itself, which a tool's arguments cannot");
        }
        List<Class<?>> path = new ArrayList<>(enclosing);
        path.add(type);
        ObjectNode schema = typed("object");
        ObjectNode properties = schema.putObject("properties");
        List<BiFunction<JsonNode, Paths, @Nullable Object>> readers = new ArrayList<>();
        RecordComponent[] components = Objects.requireNonNull(type.getRecordComponents());
        for (RecordComponent component : components) {
            String name = component.getName();
            boolean optional = component.getType() == Optional.class;
            JsonType jsonType = of(
                    optional && component.getGenericType() instanceof ParameterizedType generic
                            ? generic.getActualTypeArguments()[0]
                            : component.getGenericType(),
                    path);
            Description description = component.getAnnotation(Description.class);
            properties.set(
                    name,
                    description == null ? jsonType.schema : jsonType.schema.put("description", description.value()));
            if (!optional && !component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                schema.withArrayProperty("required").add(name);
            }
            readers.add((node, paths) -> {
                Object value = node.hasNonNull(name) ? jsonType.reader.apply(node.path(name), paths) : null;
                return optional ? Optional.ofNullable(value) : value;
            });
        }
        Constructor<?> constructor = constructor(type, components);
        return new JsonType(schema.put("additionalProperties", false), (node, paths) -> {
            try {
                return constructor.newInstance(readers.stream()
                        .map(reader -> reader.apply(node, paths))
                        .toArray());
            } catch (ReflectiveOperationException e) {
                Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
                throw new IllegalArgumentException(Objects.requireNonNullElse(cause.getMessage(), cause.toString()), e);
            }
        });
    }

    private static Constructor<?> constructor(Class<?> type, RecordComponent[] components) {
        try {
            Constructor<?> constructor = type.getDeclaredConstructor(
                    Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
            if (!constructor.trySetAccessible()) {
                throw new IllegalArgumentException(
                        "%s cannot be made from here. Add 'opens %s to dev.tandem.core' to its module."
                                .formatted(type.getName(), type.getPackageName()));
            }
            return constructor;
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException("A record always has its canonical constructor", e);
        }
    }
}
