package dev.tandem.providers.opentelemetry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.internal.text.LenientJson;
import dev.tandem.core.message.ImagePart;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import java.util.List;
import java.util.Locale;

/** Writes messages in the JSON that OpenTelemetry's conventions define. An image is recorded without its bytes. */
final class ContentJson {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

    private ContentJson() {}

    static String instructions(String system) {
        return JSON.arrayNode().add(part(TextPart.of(system))).toString();
    }

    static String input(List<Message> messages) {
        ArrayNode json = JSON.arrayNode();
        messages.forEach(message -> json.add(message(message)));
        return json.toString();
    }

    static String output(Message message, String finishReason) {
        return JSON.arrayNode()
                .add(message(message).put("finish_reason", finishReason))
                .toString();
    }

    private static ObjectNode message(Message message) {
        ObjectNode json = JSON.objectNode().put("role", message.role().name().toLowerCase(Locale.ROOT));
        ArrayNode parts = json.putArray("parts");
        message.parts().forEach(part -> parts.add(part(part)));
        return json;
    }

    private static ObjectNode part(Part part) {
        ObjectNode json = JSON.objectNode();
        if (part instanceof TextPart text) {
            return json.put("type", "text").put("content", text.text());
        } else if (part instanceof ReasoningPart reasoning) {
            return json.put("type", "reasoning").put("content", reasoning.text());
        } else if (part instanceof ToolCallPart call) {
            JsonNode arguments = LenientJson.parse(call.argumentsJson());
            return json.put("type", "tool_call")
                    .put("id", call.id())
                    .put("name", call.name())
                    .set("arguments", arguments.isObject() ? arguments : JSON.textNode(call.argumentsJson()));
        } else if (part instanceof ToolResultPart result) {
            return json.put("type", "tool_call_response")
                    .put("id", result.callId())
                    .put("response", result.output());
        }
        return json.put("type", "image").put("mime_type", ((ImagePart) part).mediaType());
    }
}
