package dev.tandem.testkit.model;

import static dev.tandem.testkit.model.Json.array;
import static dev.tandem.testkit.model.Json.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.model.FinishReason;
import dev.tandem.core.model.Usage;
import java.time.Instant;
import java.util.Set;

/** Writes one answer in the events of the Responses API. */
final class ResponsesStream {
    private final Frames frames;
    private final Set<String> freeFormTools;
    private final boolean encrypts;
    private int sequence;
    private int index;
    private String itemId = "";

    ResponsesStream(Frames frames, Set<String> freeFormTools, boolean encrypts) {
        this.frames = frames;
        this.freeFormTools = freeFormTools;
        this.encrypts = encrypts;
    }

    static ObjectNode response(String model) {
        return object("id", Json.freshId("resp_"), "object", "response", "output", array(), "tools", array())
                .put("created_at", Instant.now().getEpochSecond())
                .put("model", model)
                .put("status", "in_progress")
                .put("parallel_tool_calls", true)
                .put("tool_choice", "auto");
    }

    JsonNode write(String model, Reply reply, Usage usage) {
        ObjectNode response = response(model);
        event("created", object("response", response));
        for (Part part : reply.parts) {
            ObjectNode item;
            if (part instanceof ToolCallPart call) {
                item = call(call);
            } else {
                item = part instanceof ReasoningPart thought ? reasoning(thought) : message((TextPart) part);
            }
            event("output_item.done", object("output_index", index++, "item", item));
            response.withArrayProperty("output").add(item);
        }
        ObjectNode counts = object("input_tokens", usage.inputTokens(), "output_tokens", usage.outputTokens())
                .put("total_tokens", usage.inputTokens() + usage.outputTokens());
        counts.putObject("output_tokens_details").put("reasoning_tokens", 0);
        counts.putObject("input_tokens_details")
                .put("cached_tokens", usage.cacheReadTokens())
                .put("cache_write_tokens", usage.cacheWriteTokens());
        String status = reply.finish == FinishReason.COMPLETE ? "completed" : "incomplete";
        if (reply.finish != FinishReason.COMPLETE) {
            response.putObject("incomplete_details")
                    .put("reason", reply.finish == FinishReason.TRUNCATED ? "max_output_tokens" : "content_filter");
        }
        event(status, object("response", response.put("status", status).set("usage", counts)));
        return response;
    }

    private ObjectNode call(ToolCallPart call) {
        boolean freeForm = freeFormTools.contains(call.name());
        String type = freeForm ? "custom_tool_call" : "function_call";
        String field = freeForm ? "input" : "arguments";
        ObjectNode item = open(
                "fc_",
                object("type", type, "call_id", Json.freshId("call_"), "name", call.name(), field, "")
                        .put("status", "in_progress"));
        frames.streamArguments(
                call.argumentsJson(), piece -> itemEvent(type + "_" + field + ".delta", object("delta", piece)));
        itemEvent(type + "_" + field + ".done", object(field, call.argumentsJson()));
        return item.put(field, call.argumentsJson()).put("status", "completed");
    }

    private ObjectNode reasoning(ReasoningPart thought) {
        ObjectNode item = open("rs_", object("type", "reasoning", "summary", array()));
        if (!thought.text().isEmpty()) {
            ObjectNode summary = object("type", "summary_text", "text", "");
            itemEvent("reasoning_summary_part.added", object("summary_index", 0, "part", summary));
            frames.streamText(
                    thought.text(),
                    piece -> itemEvent("reasoning_summary_text.delta", object("summary_index", 0, "delta", piece)));
            item.withArrayProperty("summary").add(summary.put("text", thought.text()));
            itemEvent("reasoning_summary_text.done", object("summary_index", 0, "text", thought.text()));
            itemEvent("reasoning_summary_part.done", object("summary_index", 0, "part", summary));
        }
        return encrypts ? item.put("encrypted_content", ResponsesDialect.encrypt(itemId)) : item;
    }

    private ObjectNode message(TextPart text) {
        ObjectNode item = open(
                "msg_", object("type", "message", "role", "assistant", "status", "in_progress", "content", array()));
        ObjectNode part = object("type", "output_text", "text", "", "annotations", array());
        itemEvent("content_part.added", object("content_index", 0, "part", part));
        frames.streamText(
                text.text(),
                piece -> itemEvent(
                        "output_text.delta", object("content_index", 0, "delta", piece, "logprobs", array())));
        item.withArrayProperty("content").add(part.put("text", text.text()));
        itemEvent("output_text.done", object("content_index", 0, "text", text.text(), "logprobs", array()));
        itemEvent("content_part.done", object("content_index", 0, "part", part));
        return item.put("status", "completed");
    }

    private ObjectNode open(String idPrefix, ObjectNode item) {
        itemId = Json.freshId(idPrefix);
        event("output_item.added", object("output_index", index, "item", item.put("id", itemId)));
        return item;
    }

    private void itemEvent(String type, ObjectNode fields) {
        event(type, fields.put("item_id", itemId).put("output_index", index));
    }

    private void event(String type, ObjectNode fields) {
        frames.add(Frames.named(object("type", "response." + type, "sequence_number", sequence++)
                .setAll(fields)));
    }
}
