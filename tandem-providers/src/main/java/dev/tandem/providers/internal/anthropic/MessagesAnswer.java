package dev.tandem.providers.internal.anthropic;

import static dev.tandem.core.internal.text.LenientJson.text;
import static dev.tandem.providers.internal.http.WireJson.count;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.model.FinishReason;
import dev.tandem.core.model.ModelListener;
import dev.tandem.core.model.ModelResponse;
import dev.tandem.core.model.Usage;
import dev.tandem.providers.internal.http.Protocol;
import dev.tandem.providers.internal.http.WireJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads the events of the Messages API. */
final class MessagesAnswer implements Protocol.Answer {
    private record Block(JsonNode start, StringBuilder content, StringBuilder signature) {}

    private final ModelListener listener;
    private final ThinkingBlocks thinkingBlocks;
    private final SortedMap<Integer, Block> blocks = new TreeMap<>();
    private final ObjectNode usage = WireJson.object();
    private String stopReason = "";
    private boolean stopped;

    MessagesAnswer(ModelListener listener, ThinkingBlocks thinkingBlocks) {
        this.listener = listener;
        this.thinkingBlocks = thinkingBlocks;
    }

    @Override
    public boolean accept(JsonNode event) {
        int index = event.path("index").asInt();
        switch (text(event, "type")) {
            case "message_start" -> noteUsage(event.path("message").path("usage"));
            case "content_block_start" -> {
                blocks.put(index, new Block(event.path("content_block"), new StringBuilder(), new StringBuilder()));
                extend(index, event.path("content_block"));
            }
            case "content_block_delta" -> extend(index, event.path("delta"));
            case "message_delta" -> {
                stopReason = event.path("delta").path("stop_reason").asText(stopReason);
                noteUsage(event.path("usage"));
            }
            case "message_stop" -> stopped = true;
            default -> {}
        }
        return stopped;
    }

    /** Counts are running totals, and an event may leave some out. */
    private void noteUsage(JsonNode counts) {
        counts.properties().stream()
                .filter(field -> field.getValue().asLong() > 0)
                .forEach(field -> usage.set(field.getKey(), field.getValue()));
        listener.onUsage(usageSoFar());
    }

    private Usage usageSoFar() {
        long read = count(usage, "cache_read_input_tokens");
        long written = count(usage, "cache_creation_input_tokens");
        return Usage.of(count(usage, "input_tokens") + read + written, count(usage, "output_tokens"))
                .withCache(read, written);
    }

    private void extend(int index, JsonNode piece) {
        Block block = blocks.get(index);
        if (block == null) {
            return;
        }
        String text = text(piece, "text");
        String thinking = text(piece, "thinking");
        block.content().append(text).append(thinking).append(text(piece, "partial_json"));
        block.signature().append(text(piece, "signature"));
        if (!text.isEmpty()) {
            listener.onText(text);
        }
        if (!thinking.isEmpty()) {
            listener.onReasoning(thinking);
        }
    }

    @Override
    public Optional<ModelResponse> result() {
        if (!stopped) {
            return Optional.empty();
        }
        List<Part> parts = new ArrayList<>();
        for (Block block : blocks.values()) {
            JsonNode start = block.start();
            String content = block.content().toString();
            switch (text(start, "type")) {
                case "text" -> parts.add(TextPart.of(content));
                case "tool_use" ->
                    parts.add(ToolCallPart.of(
                            text(start, "id"),
                            text(start, "name"),
                            content.isEmpty() ? start.path("input").toString() : content));
                case "thinking" ->
                    parts.add(thinkingBlocks.keep(
                            content,
                            WireJson.object()
                                    .put("type", "thinking")
                                    .put("signature", block.signature().toString())));
                case "redacted_thinking" -> parts.add(thinkingBlocks.keep("", start));
                default -> {}
            }
        }
        FinishReason finish = switch (stopReason) {
            case "", "end_turn", "tool_use", "stop_sequence" -> FinishReason.COMPLETE;
            case "max_tokens", "model_context_window_exceeded", "pause_turn" -> FinishReason.TRUNCATED;
            case "refusal" -> FinishReason.REFUSED;
            default -> Protocol.Answer.unknownEnd(stopReason, listener);
        };
        return Optional.of(ModelResponse.of(Message.of(Role.ASSISTANT, parts))
                .withFinishReason(finish)
                .withUsage(usageSoFar()));
    }
}
