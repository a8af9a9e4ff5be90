package dev.tandem.core.message.internal;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.tandem.core.message.ImagePart;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import java.util.Base64;
import java.util.List;
import java.util.Locale;

/** A message as every store and export writes it. Changing this changes their formats. */
public record MessageJson(String role, List<PartJson> parts) {
    /** One part of a stored message. */
    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
    @JsonSubTypes({
        @JsonSubTypes.Type(name = "text", value = Text.class),
        @JsonSubTypes.Type(name = "image", value = Image.class),
        @JsonSubTypes.Type(name = "tool_call", value = Call.class),
        @JsonSubTypes.Type(name = "tool_result", value = Result.class),
        @JsonSubTypes.Type(name = "reasoning", value = Reasoning.class)
    })
    public sealed interface PartJson {}

    record Text(String text) implements PartJson {}

    record Image(String mediaType, String base64) implements PartJson {}

    record Call(String id, String name, String arguments) implements PartJson {}

    record Result(String callId, String output, boolean error) implements PartJson {}

    record Reasoning(String text, String format, String data) implements PartJson {}

    public static MessageJson of(Message message) {
        return new MessageJson(
                message.role().name().toLowerCase(Locale.ROOT),
                message.parts().stream().map(MessageJson::write).toList());
    }

    /** Throws {@link IllegalArgumentException} if this is not a valid message. */
    public Message toMessage() {
        return Message.of(
                Role.valueOf(role.toUpperCase(Locale.ROOT)),
                parts.stream().map(MessageJson::read).toList());
    }

    private static PartJson write(Part part) {
        if (part instanceof TextPart text) {
            return new Text(text.text());
        } else if (part instanceof ImagePart image) {
            return new Image(image.mediaType(), image.base64());
        } else if (part instanceof ToolCallPart call) {
            return new Call(call.id(), call.name(), call.argumentsJson());
        } else if (part instanceof ToolResultPart result) {
            return new Result(result.callId(), result.output(), result.isError());
        }
        ReasoningPart reasoning = (ReasoningPart) part;
        return new Reasoning(reasoning.text(), reasoning.format(), reasoning.data());
    }

    private static Part read(PartJson part) {
        if (part instanceof Text text) {
            return TextPart.of(text.text());
        } else if (part instanceof Image image) {
            return ImagePart.of(image.mediaType(), Base64.getDecoder().decode(image.base64()));
        } else if (part instanceof Call call) {
            return ToolCallPart.of(call.id(), call.name(), call.arguments());
        } else if (part instanceof Result result) {
            return result.error()
                    ? ToolResultPart.error(result.callId(), result.output())
                    : ToolResultPart.of(result.callId(), result.output());
        }
        Reasoning reasoning = (Reasoning) part;
        return ReasoningPart.of(reasoning.text(), reasoning.format(), reasoning.data());
    }
}
