package dev.tandem.engine.serve.http;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.databind.type.TypeFactory;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Checks a request's JSON against a record, and then has Jackson bind it. Whatever does not fit is a 400 that names the
 * field. Jackson's own checks would report a misspelt key as a missing one.
 *
 * <ul>
 *   <li>An {@code Optional} component may be absent, and an absent {@code List} is empty. Any other is required.
 *   <li>A null counts as absent. So does a blank string, unless the component is {@link MayBeBlank}.
 *   <li>An unknown key is refused, unless it begins with {@code __} or {@code @JsonIgnoreProperties} names it.
 *   <li>No value is converted to another type. An enum constant is matched in any letter case.
 * </ul>
 */
final class RequestBinder {
    private RequestBinder() {}

    static <T extends Record> T bind(JsonNode body, Class<T> type) {
        if (!body.isObject()) {
            throw ApiException.invalid("The body must be a JSON object; found " + Json.lowerCase(body.getNodeType()));
        }
        return Json.convert(checkRecord(body, type, ""), type);
    }

    /** Returns the object's values under their components' names, without those that count as absent. */
    private static ObjectNode checkRecord(JsonNode given, Class<?> type, String prefix) {
        List<Field> fields =
                Stream.of(type.getRecordComponents()).map(Field::new).toList();
        JsonIgnoreProperties ignored = type.getAnnotation(JsonIgnoreProperties.class);
        ObjectNode checked = Json.object();
        for (Map.Entry<String, JsonNode> entry : given.properties()) {
            String key = entry.getKey();
            if (key.startsWith("__")
                    || (ignored != null && List.of(ignored.value()).contains(key))) {
                continue;
            }
            Field field = fields.stream()
                    .filter(candidate -> candidate.isNamed(key))
                    .findFirst()
                    .orElseThrow(() -> ApiException.invalid(
                            "Unknown field " + prefix + key + Json.expected(Json.array(fields, Field::name))));
            if (!field.isAbsent(entry.getValue())) {
                JsonNode value = check(entry.getValue(), field.valueType(), prefix + key);
                JsonNode other = checked.replace(field.name(), value);
                if (other != null && !other.equals(value)) {
                    throw ApiException.invalid(prefix + key + " is also given under another name, with another value");
                }
            }
        }
        for (Field field : fields) {
            if (!checked.has(field.name()) && field.component.getType() == List.class) {
                checked.putArray(field.name());
            } else if (!checked.has(field.name()) && field.component.getType() != Optional.class) {
                throw ApiException.invalid(prefix + field.name() + " is required");
            }
        }
        return checked;
    }

    private static JsonNode check(JsonNode value, JavaType type, String path) {
        Class<?> raw = type.getRawClass();
        if (raw == String.class) {
            return require(value.isTextual(), value, path, "a string");
        } else if (raw == Boolean.class || raw == boolean.class) {
            return require(value.isBoolean(), value, path, "true or false");
        } else if (raw == Long.class) {
            return require(value.isIntegralNumber() && value.canConvertToLong(), value, path, "a whole number");
        } else if (raw.isEnum()) {
            List<String> names = Json.array(List.of(raw.getEnumConstants()), it -> Json.lowerCase((Enum<?>) it));
            String name = value.asText().toLowerCase(Locale.ROOT);
            require(names.contains(name), value, path, "one of " + String.join(", ", names));
            return TextNode.valueOf(name);
        } else if (raw == List.class) {
            ArrayNode items = Json.object().arrayNode();
            for (JsonNode item : require(value.isArray(), value, path, "an array")) {
                items.add(check(item, type.getContentType(), path + "[" + items.size() + "]"));
            }
            return items;
        }
        require(value.isObject(), value, path, "an object");
        return raw.isRecord() ? checkRecord(value, raw, path + ".") : value;
    }

    private static JsonNode require(boolean fits, JsonNode value, String path, String expected) {
        if (fits) {
            return value;
        }
        String found = value.isContainerNode() ? Json.lowerCase(value.getNodeType()) : value.toString();
        throw ApiException.invalid(
                path + (value.isNull() ? " must not be null" : " must be " + expected + "; found " + found));
    }

    private record Field(RecordComponent component) {
        String name() {
            JsonProperty renamed = component.getAccessor().getAnnotation(JsonProperty.class);
            return renamed == null ? component.getName() : renamed.value();
        }

        boolean isNamed(String key) {
            JsonAlias aliases = component.getAccessor().getAnnotation(JsonAlias.class);
            return key.equals(name())
                    || (aliases != null && List.of(aliases.value()).contains(key));
        }

        /** The component's type, without its {@code Optional}. */
        JavaType valueType() {
            JavaType type = TypeFactory.defaultInstance().constructType(component.getGenericType());
            return type.hasRawClass(Optional.class) ? type.containedType(0) : type;
        }

        boolean isAbsent(JsonNode value) {
            boolean takesText =
                    valueType().hasRawClass(String.class) || valueType().isEnumType();
            boolean isBlank = takesText && value.isTextual() && value.asText().isBlank();
            return value.isNull() || (isBlank && !component.isAnnotationPresent(MayBeBlank.class));
        }
    }
}
