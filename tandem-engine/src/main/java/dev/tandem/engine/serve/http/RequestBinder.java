package dev.tandem.engine.serve.http;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.deser.BeanDeserializerBase;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.SettableBeanProperty;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.type.LogicalType;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import java.io.IOException;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Binds a request's JSON to a record. Whatever does not fit is a 400 that names the field.
 *
 * <ul>
 *   <li>An {@code Optional} component may be absent, and an absent {@code List} is empty. Any other is required.
 *   <li>A null counts as absent. So does a blank string, unless the component is {@link MayBeBlank}.
 *   <li>An unknown key is refused, unless it begins with {@code __} or {@code @JsonIgnoreProperties} names it.
 *   <li>No value is converted to another type. An enum constant is matched in any letter case.
 * </ul>
 */
final class RequestBinder {
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .addModule(new Jdk8Module())
            .addModule(new SimpleModule().setDeserializerModifier(new CheckRecords()))
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .withCoercionConfig(
                    LogicalType.Textual,
                    text -> Stream.of(CoercionInputShape.values())
                            .filter(shape ->
                                    shape != CoercionInputShape.String && shape != CoercionInputShape.EmptyString)
                            .forEach(shape -> text.setCoercion(shape, CoercionAction.Fail)))
            .defaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL))
            .build();

    private RequestBinder() {}

    static <T extends Record> T bind(JsonNode body, Class<T> type) {
        if (!body.isObject()) {
            throw ApiException.invalid("The body must be a JSON object; found " + Json.lowerCase(body.getNodeType()));
        }
        try {
            return MAPPER.treeToValue(body, type);
        } catch (JsonMappingException e) {
            throw explain(e, body);
        } catch (JsonProcessingException e) {
            throw ApiException.invalid(e.getOriginalMessage());
        }
    }

    private static ApiException explain(JsonMappingException fault, JsonNode body) {
        StringBuilder path = new StringBuilder();
        JsonNode found = body;
        for (JsonMappingException.Reference step : fault.getPath()) {
            String key = step.getFieldName();
            path.append(key == null ? "[" + step.getIndex() + "]" : (path.isEmpty() ? "" : ".") + key);
            found = key == null ? found.path(step.getIndex()) : found.path(key);
        }
        if (fault instanceof KeyException key) {
            return ApiException.invalid(key.before + (path.isEmpty() ? "" : path + ".") + key.getOriginalMessage());
        } else if (fault.getCause() instanceof ApiException refusal) {
            return refusal;
        } else if (found.isNull()) {
            return ApiException.invalid(path + " must not be null");
        } else if (fault instanceof MismatchedInputException mismatch && mismatch.getTargetType() != null) {
            String actual = found.isContainerNode() ? Json.lowerCase(found.getNodeType()) : found.toString();
            return ApiException.invalid("%s must be %s%s"
                    .formatted(path, describe(mismatch.getTargetType()), actual.isEmpty() ? "" : "; found " + actual));
        }
        String cause = fault.getCause() == null
                ? fault.getOriginalMessage()
                : fault.getCause().getMessage();
        return ApiException.invalid((path.isEmpty() ? "" : path + ": ") + cause);
    }

    private static String describe(Class<?> type) {
        if (type.isEnum()) {
            return Stream.of(type.getEnumConstants())
                    .map(constant -> Json.lowerCase((Enum<?>) constant))
                    .collect(Collectors.joining(", ", "one of ", ""));
        } else if (type == String.class) {
            return "a string";
        } else if (type == Boolean.class || type == boolean.class) {
            return "true or false";
        } else if (type.isPrimitive() || Number.class.isAssignableFrom(type)) {
            return "a whole number";
        }
        return Collection.class.isAssignableFrom(type) ? "an array" : "an object";
    }

    /** A key is unknown, missing or given twice. The path of its object goes between the two parts of the message. */
    private static final class KeyException extends JsonMappingException {
        private final String before;

        KeyException(JsonParser parser, String before, String keyAndAfter) {
            super(parser, keyAndAfter);
            this.before = before;
        }
    }

    private static final class CheckRecords extends BeanDeserializerModifier {
        @Override
        public JsonDeserializer<?> modifyDeserializer(
                DeserializationConfig config, BeanDescription bean, JsonDeserializer<?> deserializer) {
            return bean.getType().isRecordType() && deserializer instanceof BeanDeserializerBase
                    ? new CheckedRecord(deserializer)
                    : deserializer;
        }
    }

    /** Checks keys before binding. Jackson alone would report a misspelt key as a missing one. */
    private static final class CheckedRecord extends DelegatingDeserializer {
        CheckedRecord(JsonDeserializer<?> delegate) {
            super(delegate);
        }

        @Override
        protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> delegate) {
            return new CheckedRecord(delegate);
        }

        @Override
        public Object deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            if (!(context.readTree(parser) instanceof ObjectNode given)) {
                throw MismatchedInputException.from(parser, handledType(), "Not an object");
            }
            try (JsonParser checked = checked(given, parser).traverse(MAPPER)) {
                checked.nextToken();
                return super.deserialize(checked, context);
            }
        }

        /** The object's values under their components' names, without those that count as absent. */
        private ObjectNode checked(ObjectNode given, JsonParser parser) throws KeyException {
            BeanDeserializerBase record = (BeanDeserializerBase) getDelegatee();
            Set<SettableBeanProperty> components =
                    new TreeSet<>(Comparator.comparingInt(SettableBeanProperty::getCreatorIndex));
            record.creatorProperties().forEachRemaining(components::add);
            ObjectNode checked = Json.object();
            for (Map.Entry<String, JsonNode> field : given.properties()) {
                String key = field.getKey();
                SettableBeanProperty component = record.findProperty(key);
                if (component == null && !key.startsWith("__") && !isIgnored(key)) {
                    List<String> known = components.stream()
                            .map(SettableBeanProperty::getName)
                            .toList();
                    throw new KeyException(parser, "Unknown field ", key + Json.expected(known));
                } else if (component != null && !isAbsent(field.getValue(), component)) {
                    JsonNode other = checked.replace(component.getName(), field.getValue());
                    if (other != null && !other.equals(field.getValue())) {
                        throw new KeyException(
                                parser, "", key + " is also given under another name, with another value");
                    }
                }
            }
            for (SettableBeanProperty component : components) {
                if (!checked.has(component.getName()) && component.getType().isCollectionLikeType()) {
                    checked.putArray(component.getName());
                } else if (!checked.has(component.getName())
                        && !component.getType().isReferenceType()) {
                    throw new KeyException(parser, "", component.getName() + " is required");
                }
            }
            return checked;
        }

        private boolean isIgnored(String key) {
            JsonIgnoreProperties ignored = handledType().getAnnotation(JsonIgnoreProperties.class);
            return ignored != null && List.of(ignored.value()).contains(key);
        }

        private static boolean isAbsent(JsonNode value, SettableBeanProperty component) {
            JavaType type = Objects.requireNonNullElse(component.getType().getReferencedType(), component.getType());
            return value.isNull()
                    || (value.isTextual()
                            && value.asText().isBlank()
                            && (type.hasRawClass(String.class) || type.isEnumType())
                            && component.getAnnotation(MayBeBlank.class) == null);
        }
    }
}
