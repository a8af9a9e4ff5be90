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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A Java type as JSON: its schema, and the way from a value that fits the schema to an instance. */
record JsonType(ObjectNode schema, Function<JsonNode, Object> reader) {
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

    private static JsonType of(Type type, List<Class<?>> enclosing) {
        if (type == String.class) {
            return new JsonType(typed("string"), JsonNode::asText);
        } else if (type == boolean.class || type == Boolean.class) {
            return new JsonType(typed("boolean"), JsonNode::asBoolean);
        } else if (type == int.class || type == Integer.class) {
            return new JsonType(
                    typed("integer"),
                    node -> inRange(node, node.canConvertToInt()).intValue());
        } else if (type == long.class || type == Long.class) {
            return new JsonType(
                    typed("integer"),
                    node -> inRange(node, node.canConvertToLong()).longValue());
        } else if (type == double.class || type == Double.class) {
            return new JsonType(typed("number"), JsonNode::doubleValue);
        } else if (type == float.class || type == Float.class) {
            return new JsonType(typed("number"), JsonNode::floatValue);
        } else if (type == BigDecimal.class) {
            return new JsonType(typed("number"), JsonNode::decimalValue);
        } else if (type instanceof Class<?> named && named.isEnum()) {
            return ofEnum(named);
        } else if (type instanceof Class<?> named && named.isRecord()) {
            return ofRecord(named, enclosing);
        } else if (type instanceof ParameterizedType generic && generic.getRawType() == List.class) {
            return listOf(of(generic.getActualTypeArguments()[0], enclosing));
        } else if (type instanceof ParameterizedType generic
                && generic.getRawType() == Map.class
                && generic.getActualTypeArguments()[0] == String.class) {
            return mapOf(of(generic.getActualTypeArguments()[1], enclosing));
        }
        throw new IllegalArgumentException(
                "A tool's argument cannot be a %s, as in %s. Use a string, boolean, number, enum, record, List or Map."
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

    private static JsonType ofEnum(Class<?> type) {
        ObjectNode schema = typed("string");
        Map<String, Object> constants = new HashMap<>();
        for (Object constant : Objects.requireNonNull(type.getEnumConstants())) {
            String name = ((Enum<?>) constant).name();
            constants.put(name, constant);
            schema.withArrayProperty("enum").add(name);
        }
        return new JsonType(schema, node -> Objects.requireNonNull(constants.get(node.asText())));
    }

    private static JsonType listOf(JsonType item) {
        return new JsonType(
                typed("array").set("items", item.schema),
                node -> node.valueStream().map(item.reader).toList());
    }

    private static JsonType mapOf(JsonType value) {
        return new JsonType(typed("object").set("additionalProperties", value.schema), node -> {
            Map<String, Object> entries = new LinkedHashMap<>();
            node.properties().forEach(entry -> entries.put(entry.getKey(), value.reader.apply(entry.getValue())));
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
        List<Function<JsonNode, @Nullable Object>> readers = new ArrayList<>();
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
            readers.add(node -> {
                Object value = node.hasNonNull(name) ? jsonType.reader.apply(node.path(name)) : null;
                return optional ? Optional.ofNullable(value) : value;
            });
        }
        Constructor<?> constructor = constructor(type, components);
        return new JsonType(schema.put("additionalProperties", false), node -> {
            try {
                return constructor.newInstance(
                        readers.stream().map(reader -> reader.apply(node)).toArray());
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
