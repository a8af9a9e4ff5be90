package dev.tandem.core.internal.storage;

import static dev.tandem.core.internal.storage.StoredJson.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.message.ImagePart;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;

/** A message as every store and export writes it. Changing this changes their formats. */
public final class MessageJson {
    private MessageJson() {}

    /** Adds {@code role} and {@code parts} to the object, and returns it. */
    public static ObjectNode write(Message message, ObjectNode into) {
        ArrayNode parts =
                into.put("role", message.role().name().toLowerCase(Locale.ROOT)).putArray("parts");
        message.parts().forEach(part -> write(part, parts.addObject()));
        return into;
    }

    private static void write(Part part, ObjectNode json) {
        if (part instanceof TextPart text) {
            json.put("type", "text").put("text", text.text());
        } else if (part instanceof ImagePart image) {
            json.put("type", "image").put("media_type", image.mediaType()).put("base64", image.base64());
        } else if (part instanceof ToolCallPart call) {
            json.put("type", "tool_call").put("id", call.id()).put("name", call.name());
            json.put("arguments", call.argumentsJson());
        } else if (part instanceof ToolResultPart result) {
            json.put("type", "tool_result").put("call_id", result.callId()).put("output", result.output());
            json.put("error", result.isError());
        } else {
            ReasoningPart reasoning = (ReasoningPart) part;
            json.put("type", "reasoning").put("text", reasoning.text()).put("format", reasoning.format());
            json.put("data", reasoning.data());
        }
    }

    /** Throws {@link IllegalArgumentException} if the JSON is not a message. */
    public static Message read(JsonNode json) {
        List<Part> parts = new ArrayList<>();
        json.path("parts").forEach(part -> parts.add(part(part)));
        return Message.of(Role.valueOf(text(json, "role").toUpperCase(Locale.ROOT)), parts);
    }

    private static Part part(JsonNode json) {
        String type = text(json, "type");
        return switch (type) {
            case "text" -> TextPart.of(text(json, "text"));
            case "image" ->
                ImagePart.of(text(json, "media_type"), Base64.getDecoder().decode(text(json, "base64")));
            case "tool_call" -> ToolCallPart.of(text(json, "id"), text(json, "name"), text(json, "arguments"));
            case "tool_result" ->
                json.path("error").booleanValue()
                        ? ToolResultPart.error(text(json, "call_id"), text(json, "output"))
                        : ToolResultPart.of(text(json, "call_id"), text(json, "output"));
            case "reasoning" -> ReasoningPart.of(text(json, "text"), text(json, "format"), text(json, "data"));
            default -> throw new IllegalArgumentException("it has a part of the unknown type '" + type + "'");
        };
    }
}
