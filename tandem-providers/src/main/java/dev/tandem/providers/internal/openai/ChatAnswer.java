package dev.tandem.providers.internal.openai;

import static dev.tandem.core.internal.text.LenientJson.text;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.core.internal.text.LenientJson;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Part;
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
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads the chunks of the Chat Completions API. */
final class ChatAnswer implements Protocol.Answer {
    /** The finish reasons by which servers report a fault of their own. */
    private static final Pattern BROKE_OFF = Pattern.compile("(\\w+_)?error|abort(ed)?|insufficient_system_resource");

    private static final class Call {
        String id = "";
        String name = "";
        final StringBuilder arguments = new StringBuilder();
    }

    private final ModelListener listener;
    private final StringBuilder content = new StringBuilder();
    private final String model;
    private final ChatReasoning reasoning = new ChatReasoning();
    private final List<Call> calls = new ArrayList<>();
    private final Map<Integer, Call> byIndex = new HashMap<>();
    private Usage usage = Usage.NONE;
    private String finishReason = "";
    private boolean refused;

    ChatAnswer(ModelListener listener, String model) {
        this.model = model;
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
        if (BROKE_OFF.matcher(finish).matches()) {
            throw choice.has("error")
                    ? Failure.inStream(choice.path("error"))
                    : Failure.broken("the server broke off its answer (" + finish + ")");
        }
        JsonNode delta = choice.path("delta");
        String field = text(delta, "reasoning_content").isEmpty() ? "reasoning" : "reasoning_content";
        addReasoning(field, text(delta, field));
        delta.path("reasoning_details").forEach(reasoning::addDetail);
        for (JsonNode part : delta.path("content")) {
            addReasoning("content", String.join("", part.path("thinking").findValuesAsText("text")));
            addText(text(part, "text"));
        }
        refused |= !text(delta, "refusal").isEmpty();
        addText(text(delta, "content") + text(delta, "refusal"));
        delta.path("tool_calls").forEach(this::join);
        finishReason = finish.isEmpty() ? finishReason : finish;
        return false;
    }

    private void addReasoning(String field, String piece) {
        if (!piece.isEmpty()) {
            reasoning.addText(field, piece);
            listener.onReasoning(piece);
        }
    }

    private void addText(String piece) {
        if (!piece.isEmpty()) {
            content.append(piece);
            listener.onText(piece);
        }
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
        if (fragment.hasNonNull("extra_content")) {
            reasoning.addCallExtra(calls.indexOf(call), fragment.path("extra_content"));
        }
        JsonNode arguments = fragment.path("function").path("arguments");
        call.arguments.append(arguments.isObject() ? arguments.toString() : arguments.asText(""));
    }

    @Override
    public Optional<ModelResponse> result() {
        if (finishReason.isEmpty()) {
            return Optional.empty();
        }
        List<Part> parts = new ArrayList<>();
        reasoning.toPart(model).ifPresent(parts::add);
        parts.add(TextPart.of(content.toString()));
        calls.forEach(call -> parts.add(ToolCallPart.of(call.id, call.name, call.arguments.toString())));
        FinishReason finish = switch (finishReason.toLowerCase(Locale.ROOT)) {
            case "stop", "tool_calls", "function_call", "eos", "eos_token", "stop_sequence", "end_turn", "tool_use" ->
                refused ? FinishReason.REFUSED : FinishReason.COMPLETE;
            case "length", "model_length", "max_tokens" -> FinishReason.TRUNCATED;
            case "content_filter", "sensitive", "refusal" -> FinishReason.REFUSED;
            default -> Protocol.Answer.unknownEnd(finishReason, listener);
        };
        return Optional.of(ModelResponse.of(Message.of(Role.ASSISTANT, parts))
                .withFinishReason(finish)
                .withUsage(usage));
    }
}
