package dev.tandem.providers.internal.openai;

import static dev.tandem.core.internal.text.LenientJson.text;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.core.internal.text.LenientJson;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.model.FinishReason;
import dev.tandem.core.model.ModelListener;
import dev.tandem.core.model.ModelResponse;
import dev.tandem.core.model.Usage;
import dev.tandem.providers.internal.http.Failure;
import dev.tandem.providers.internal.http.Protocol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the chunks of the Chat Completions API. */
final class ChatAnswer implements Protocol.Answer {
    private static final String REASONING_FORMAT = "openai-chat/1";

    private static final class Call {
        String id = "";
        String name = "";
        final StringBuilder arguments = new StringBuilder();
    }

    private final ModelListener listener;
    private final StringBuilder content = new StringBuilder();
    private final StringBuilder reasoning = new StringBuilder();
    private final List<Call> calls = new ArrayList<>();
    private final Map<Integer, Call> byIndex = new HashMap<>();
    private Usage usage = Usage.NONE;
    private String finishReason = "";
    private boolean refused;

    ChatAnswer(ModelListener listener) {
        this.listener = listener;
    }

    @Override
    public boolean accept(JsonNode chunk) throws Failure {
        if (chunk.path("usage").isObject()) {
            usage = OpenAi.usage(chunk.path("usage"), "prompt", "completion");
            listener.onUsage(usage);
        }
        JsonNode choice = chunk.path("choices").path(0);
        String finish = text(choice, "finish_reason");
        if (finish.equals("error") || finish.equals("abort")) {
            throw Failure.inStream(choice.has("error") ? choice.path("error") : choice);
        }
        JsonNode delta = choice.path("delta");
        String thought = text(delta, delta.hasNonNull("reasoning_content") ? "reasoning_content" : "reasoning");
        if (!thought.isEmpty()) {
            reasoning.append(thought);
            listener.onReasoning(thought);
        }
        refused |= !text(delta, "refusal").isEmpty();
        String piece = text(delta, "content") + text(delta, "refusal");
        if (!piece.isEmpty()) {
            content.append(piece);
            listener.onText(piece);
        }
        delta.path("tool_calls").forEach(this::join);
        finishReason = finish.isEmpty() ? finishReason : finish;
        return false;
    }

    private void join(JsonNode fragment) {
        int index = fragment.path("index").asInt();
        String id = text(fragment, "id");
        String name = text(fragment.path("function"), "name");
        Call call = byIndex.get(index);
        // Some servers give every call the same index, or none. A name with another id, after whole arguments, is new.
        if (call == null
                || (!name.isEmpty()
                        && !id.isEmpty()
                        && !id.equals(call.id)
                        && LenientJson.parse(call.arguments.toString()).isObject())) {
            call = new Call();
            calls.add(call);
            byIndex.put(index, call);
        }
        call.id = call.id.isEmpty() ? id : call.id;
        call.name = call.name.isEmpty() ? name : call.name;
        JsonNode arguments = fragment.path("function").path("arguments");
        call.arguments.append(arguments.isObject() ? arguments.toString() : arguments.asText(""));
    }

    @Override
    public Optional<ModelResponse> result() {
        if (finishReason.isEmpty()) {
            return Optional.empty();
        }
        List<Part> parts = new ArrayList<>();
        if (!reasoning.isEmpty()) {
            parts.add(ReasoningPart.of(reasoning.toString(), REASONING_FORMAT, ""));
        }
        parts.add(TextPart.of(content.toString()));
        calls.forEach(call -> parts.add(ToolCallPart.of(call.id, call.name, call.arguments.toString())));
        FinishReason finish = switch (finishReason) {
            case "length", "model_length" -> FinishReason.TRUNCATED;
            case "content_filter" -> FinishReason.REFUSED;
            default -> refused ? FinishReason.REFUSED : FinishReason.COMPLETE;
        };
        return Optional.of(ModelResponse.of(Message.of(Role.ASSISTANT, parts))
                .withFinishReason(finish)
                .withUsage(usage));
    }
}
