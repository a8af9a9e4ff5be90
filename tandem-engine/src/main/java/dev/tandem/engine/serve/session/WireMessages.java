package dev.tandem.engine.serve.session;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.message.ImagePart;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.session.StoredMessage;
import dev.tandem.engine.serve.http.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** WireMessages as the wire has them: a tool's result is in the part of its call, not in a message of its own. */
final class WireMessages {
    private WireMessages() {}

    static List<ObjectNode> shape(String sessionId, List<StoredMessage> stored) {
        List<ObjectNode> messages = new ArrayList<>();
        Map<String, ObjectNode> openCalls = new HashMap<>();
        for (StoredMessage each : stored) {
            for (ToolResultPart result : each.message().toolResults()) {
                Optional.ofNullable(openCalls.remove(result.callId()))
                        .ifPresent(call -> finish(call, result.output(), result.isError()));
            }
            if (each.message().role() != Role.TOOL) {
                ObjectNode message = shape(sessionId, each);
                message.withArrayProperty("parts")
                        .valueStream()
                        .filter(part -> part.has("callID"))
                        .forEach(part -> openCalls.put(part.path("callID").asText(), (ObjectNode) part));
                messages.add(message);
            }
        }
        return messages;
    }

    static ObjectNode shape(String sessionId, StoredMessage stored) {
        Position at = new Position(sessionId, stored.position());
        ObjectNode json = Json.object();
        json.putObject("info")
                .put("id", at.messageId())
                .put("sessionID", sessionId)
                .put("position", stored.position())
                .put("role", Json.lowerCase(stored.message().role()))
                .putObject("time")
                .put("created", stored.time().toEpochMilli());
        ArrayNode parts = json.putArray("parts");
        for (Part part : stored.message().parts()) {
            String key = "" + parts.size();
            if (part instanceof TextPart text) {
                parts.add(at.part(key, "text").put("text", text.text()));
            } else if (part instanceof ReasoningPart reasoning) {
                parts.add(at.part(key, "reasoning").put("text", reasoning.text()));
            } else if (part instanceof ImagePart image) {
                parts.add(at.part(key, "file").put("mime", image.mediaType()));
            } else if (part instanceof ToolCallPart call) {
                parts.add(at.call(call).put("state", "pending"));
            }
        }
        return json;
    }

    static ObjectNode finish(ObjectNode call, String output, boolean failed) {
        return call.put("state", failed ? "error" : "completed").put(failed ? "error" : "result", output);
    }

    /** Where a message is, or will be once it is whole. */
    record Position(String sessionId, long position) {
        String messageId() {
            return sessionId + "_" + position;
        }

        ObjectNode part(String key, String type) {
            return Json.object()
                    .put("id", messageId() + "_" + key)
                    .put("sessionID", sessionId)
                    .put("messageID", messageId())
                    .put("type", type);
        }

        ObjectNode call(ToolCallPart call) {
            return part(call.id(), "tool")
                    .put("tool", call.name())
                    .put("callID", call.id())
                    .set("args", Json.readOrQuote(call.argumentsJson()));
        }
    }
}
