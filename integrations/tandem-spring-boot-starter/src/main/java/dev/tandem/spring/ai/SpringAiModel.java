package dev.tandem.spring.ai;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.core.message.Role;
import dev.tandem.core.model.FinishReason;
import dev.tandem.core.model.Model;
import dev.tandem.core.model.ModelException;
import dev.tandem.core.model.ModelListener;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.model.ModelResponse;
import dev.tandem.core.model.Usage;
import dev.tandem.providers.AdaptedModel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.Prompt;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Any Spring AI {@link ChatModel} as a Tandem model. Retries and time limits are the chat model's own. An answer
 * arrives whole, since Spring AI neither retries a stream nor passes on the text of its errors for every vendor.
 */
public final class SpringAiModel implements Model {
    /** Its data is a key of {@link #answersWithCalls}. */
    private static final String REASONING_FORMAT = "spring-ai/1";

    private static final int REMEMBERED_ANSWERS = 10_000;

    private final ChatModel chatModel;
    private final SpringAiConverter converter = new SpringAiConverter();

    /** Vendors want their reasoning back beside a tool call's result, and Spring AI holds it in objects of their own. */
    private final Cache<String, AssistantMessage> answersWithCalls = Caffeine.newBuilder()
            .maximumSize(REMEMBERED_ANSWERS)
            .softValues()
            .executor(Runnable::run)
            .build();

    private SpringAiModel(ChatModel chatModel) {
        this.chatModel = chatModel;
    }

    /** Name the model's keys with {@link AdaptedModel#redacting}, so that they stay out of errors and sessions. */
    public static AdaptedModel of(ChatModel chatModel) {
        return AdaptedModel.of(new SpringAiModel(chatModel));
    }

    @Override
    public Optional<String> name() {
        return Optional.ofNullable(RequestOptions.ownOptions(chatModel).getModel());
    }

    @Override
    public ModelResponse call(ModelRequest request, ModelListener listener) {
        Prompt prompt = new Prompt(messages(request), RequestOptions.of(chatModel, request));
        // Not every HTTP client yields to an interrupt, so the call gets a thread that can be abandoned.
        ChatResponse response = Mono.fromCallable(() -> chatModel.call(prompt))
                .subscribeOn(Schedulers.boundedElastic())
                .block();
        if (response == null || response.getResults().isEmpty()) {
            throw new ModelException(ModelException.Kind.UNAVAILABLE, "The ChatModel gave no answer");
        }
        ModelResponse answer = answer(response);
        if (!answer.message().text().isEmpty()) {
            listener.onText(answer.message().text());
        }
        return answer;
    }

    private List<org.springframework.ai.chat.messages.Message> messages(ModelRequest request) {
        List<org.springframework.ai.chat.messages.Message> messages = new ArrayList<>();
        if (!request.system().isBlank()) {
            messages.add(new SystemMessage(request.system()));
        }
        int liveRequest =
                request.messages().stream().map(Message::role).toList().lastIndexOf(Role.USER);
        Map<String, String> toolsByCallId = new HashMap<>();
        for (int i = 0; i < request.messages().size(); i++) {
            Message message = request.messages().get(i);
            message.toolCalls().forEach(call -> toolsByCallId.put(call.id(), call.name()));
            if (i > liveRequest && !message.toolCalls().isEmpty()) {
                messages.add(withReasoning(message));
            } else {
                messages.addAll(converter.fromTandem(message, toolsByCallId));
            }
        }
        return messages;
    }

    private AssistantMessage withReasoning(Message message) {
        AssistantMessage original = message.parts().get(0) instanceof ReasoningPart reasoning
                        && reasoning.format().equals(REASONING_FORMAT)
                ? answersWithCalls.getIfPresent(reasoning.data())
                : null;
        if (original == null) {
            return SpringAiConverter.assistant(message, Map.of());
        }
        boolean unchanged = converter.toTandem(original).toolCalls().equals(message.toolCalls());
        return unchanged ? original : SpringAiConverter.assistant(message, original.getMetadata());
    }

    private ModelResponse answer(ChatResponse response) {
        List<Part> parts = new ArrayList<>();
        FinishReason finish = FinishReason.COMPLETE;
        for (Generation generation : response.getResults()) {
            AssistantMessage output = generation.getOutput();
            if (output.hasToolCalls()) {
                String key = UUID.randomUUID().toString();
                answersWithCalls.put(key, output);
                parts.add(0, ReasoningPart.of("", REASONING_FORMAT, key));
            }
            if (output.hasToolCalls() || !isThought(output)) {
                parts.addAll(converter.toTandem(output).parts());
            }
            finish = finishReason(
                    Objects.requireNonNullElse(generation.getMetadata().getFinishReason(), ""));
        }
        var usage = response.getMetadata().getUsage();
        return ModelResponse.of(Message.of(Role.ASSISTANT, parts))
                .withFinishReason(finish)
                .withUsage(Usage.of(
                        Objects.requireNonNullElse(usage.getPromptTokens(), 0),
                        Objects.requireNonNullElse(usage.getCompletionTokens(), 0)));
    }

    /** Anthropic's and Gemini's reasoning comes as a generation of its own, marked in these ways. */
    private static boolean isThought(AssistantMessage output) {
        return output.getMetadata().containsKey("signature")
                || Boolean.TRUE.equals(output.getMetadata().get("isThought"));
    }

    /** A word that is not known may mean that the answer broke off, so it never counts as complete. */
    private static FinishReason finishReason(String vendorsWord) {
        return switch (vendorsWord.toLowerCase(Locale.ROOT)) {
            case "", "stop", "end_turn", "stop_sequence", "eos", "tool_calls", "tool_use", "function_call" ->
                FinishReason.COMPLETE;
            case "content_filter", "refusal", "safety", "prohibited_content" -> FinishReason.REFUSED;
            default -> FinishReason.TRUNCATED;
        };
    }
}
