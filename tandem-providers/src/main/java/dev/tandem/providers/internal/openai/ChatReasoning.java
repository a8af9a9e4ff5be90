package dev.tandem.providers.internal.openai;

import static dev.tandem.core.internal.text.LenientJson.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.internal.text.LenientJson;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.providers.internal.http.WireJson;
import java.util.Optional;

/**
 * The reasoning of one Chat Completions answer. The API has no place for it, so each server has its own, and reads it
 * back only from there. The stored data records that place:
 *
 * <ul>
 *   <li>{@code model}: the only model that gets it back
 *   <li>{@code field}: {@code reasoning_content} (DeepSeek, llama.cpp), {@code reasoning} (Ollama) or {@code content}
 *       (Mistral)
 *   <li>{@code details}: OpenRouter's {@code reasoning_details}
 *   <li>{@code calls}: Gemini's {@code extra_content}, by the position of its call
 * </ul>
 */
final class ChatReasoning {
    /** Version 1 has no data, so it is never sent back. */
    private static final String FORMAT = "openai-chat/2";

    private final StringBuilder text = new StringBuilder();
    private final ObjectNode data = WireJson.object();

    void addText(String field, String piece) {
        data.put("field", field);
        text.append(piece);
    }

    /** A detail of text arrives in fragments, and its signature with the last. */
    void addDetail(JsonNode fragment) {
        ArrayNode details = data.withArrayProperty("details");
        String field = fragment.has("summary") ? "summary" : "text";
        if (details.path(details.size() - 1) instanceof ObjectNode last
                && !fragment.has("data")
                && text(last, "signature").isEmpty()
                && last.path("type").equals(fragment.path("type"))
                && last.path("index").equals(fragment.path("index"))) {
            String joined = text(last, field) + text(fragment, field);
            fragment.properties().stream()
                    .filter(member -> !member.getValue().isNull())
                    .forEach(member -> last.set(member.getKey(), member.getValue()));
            last.put(field, joined);
        } else {
            details.add(fragment);
        }
    }

    void addCallExtra(int position, JsonNode extra) {
        data.withObjectProperty("calls").set("" + position, extra);
    }

    Optional<ReasoningPart> toPart(String model) {
        return data.isEmpty()
                ? Optional.empty()
                : Optional.of(ReasoningPart.of(
                        text.toString(), FORMAT, data.put("model", model).toString()));
    }

    /** Adds the reasoning to an assistant's message that is otherwise complete, if this model wrote it. */
    static void write(ReasoningPart thought, String model, ObjectNode message) {
        JsonNode stored = LenientJson.parse(thought.data());
        if (!thought.format().equals(FORMAT) || !text(stored, "model").equals(model)) {
            return;
        }
        String field = text(stored, "field");
        if (stored.has("details")) {
            message.set("reasoning_details", stored.path("details"));
        } else if (field.equals("content")) {
            String answer = text(message, "content");
            ArrayNode content = message.putArray("content");
            content.addObject()
                    .put("type", "thinking")
                    .putArray("thinking")
                    .addObject()
                    .put("type", "text")
                    .put("text", thought.text());
            if (!answer.isEmpty()) {
                content.addObject().put("type", "text").put("text", answer);
            }
        } else if (!field.isEmpty()) {
            message.put(field, thought.text());
        }
        for (int i = 0; i < message.path("tool_calls").size(); i++) {
            if (stored.path("calls").has("" + i)) {
                ((ObjectNode) message.path("tool_calls").path(i))
                        .set("extra_content", stored.path("calls").path("" + i));
            }
        }
    }
}
