package dev.tandem.providers.internal.openai;

import static dev.tandem.core.internal.text.LenientJson.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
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
import dev.tandem.providers.internal.http.WireJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads the events of the Responses API. Deltas only feed the listener: the answer is made of finished items. */
final class ResponsesAnswer implements Protocol.Answer {
    /**
     * Its data has the {@code model}, the {@code encrypted_content}, and {@code plain} if the text is the reasoning
     * itself and no summary. Data with a {@code phase} instead labels the text part that follows.
     */
    static final String REASONING_FORMAT = "openai-responses/1";

    private final ModelListener listener;
    private final String model;
    private final long outputLimit;
    private final List<Part> parts = new ArrayList<>();
    private FinishReason finish = FinishReason.COMPLETE;
    private Optional<ModelResponse> result = Optional.empty();

    ResponsesAnswer(ModelListener listener, String model, long outputLimit) {
        this.outputLimit = outputLimit;
        this.listener = listener;
        this.model = model;
    }

    @Override
    public boolean accept(JsonNode event) throws Failure {
        switch (text(event, "type")) {
            case "response.output_text.delta", "response.refusal.delta" -> listener.onText(text(event, "delta"));
            case "response.reasoning_summary_text.delta", "response.reasoning_text.delta" ->
                listener.onReasoning(text(event, "delta"));
            case "response.output_item.done" -> add(event.path("item"));
            case "response.completed" ->
                end(
                        event.path("response"),
                        !text(event.path("response"), "status").matches("completed|"));
            case "response.incomplete" -> end(event.path("response"), true);
            case "response.failed" -> {
                listener.onUsage(OpenAi.usage(event.path("response").path("usage"), "input", "output"));
                throw Failure.inStream(event.path("response").path("error"));
            }
            case "error" -> throw Failure.inStream(event);
            default -> {}
        }
        return result.isPresent();
    }

    private void add(JsonNode item) {
        switch (text(item, "type")) {
            case "message" -> {
                for (JsonNode content : item.path("content")) {
                    finish = content.hasNonNull("refusal") ? FinishReason.REFUSED : finish;
                    if (!text(item, "phase").isEmpty()) {
                        parts.add(reasoning("", WireJson.object().put("phase", text(item, "phase"))));
                    }
                    parts.add(TextPart.of(text(content, "text") + text(content, "refusal")));
                }
            }
            case "function_call" ->
                parts.add(ToolCallPart.of(text(item, "call_id"), text(item, "name"), text(item, "arguments")));
            case "reasoning" -> {
                ObjectNode data = WireJson.object().put("encrypted_content", text(item, "encrypted_content"));
                List<String> texts = item.path("content").findValuesAsText("text");
                if (texts.isEmpty()) {
                    texts = item.path("summary").findValuesAsText("text");
                } else {
                    data.put("plain", true);
                }
                parts.add(reasoning(String.join("\n\n", texts), data));
            }
            default -> {}
        }
    }

    private ReasoningPart reasoning(String text, ObjectNode data) {
        return ReasoningPart.of(text, REASONING_FORMAT, data.put("model", model).toString());
    }

    private void end(JsonNode response, boolean incomplete) {
        if (parts.isEmpty()) {
            response.path("output").forEach(this::add);
        }
        Usage usage = OpenAi.usage(response.path("usage"), "input", "output");
        listener.onUsage(usage);
        // llama.cpp and Ollama call an answer completed even if the limit cut it short.
        if (incomplete || usage.outputTokens() == outputLimit) {
            finish = text(response.path("incomplete_details"), "reason").equals("content_filter")
                    ? FinishReason.REFUSED
                    : FinishReason.TRUNCATED;
        }
        result = Optional.of(ModelResponse.of(Message.of(Role.ASSISTANT, parts))
                .withFinishReason(finish)
                .withUsage(usage));
    }

    @Override
    public Optional<ModelResponse> result() {
        return result;
    }
}
