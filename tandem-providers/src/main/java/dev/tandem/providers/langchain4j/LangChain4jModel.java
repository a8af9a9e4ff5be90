package dev.tandem.providers.langchain4j;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.exception.AuthenticationException;
import dev.langchain4j.exception.NonRetriableException;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.TokenUsage;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.core.message.Role;
import dev.tandem.core.model.FinishReason;
import dev.tandem.core.model.Model;
import dev.tandem.core.model.ModelException;
import dev.tandem.core.model.ModelException.Kind;
import dev.tandem.core.model.ModelListener;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.model.ModelResponse;
import dev.tandem.core.model.ToolChoice;
import dev.tandem.core.model.Usage;
import dev.tandem.providers.AdaptedModel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Any LangChain4j model as a Tandem {@link Model}. The host adds LangChain4j itself, and sets keys, time limits and
 * retries there. Name the keys here too, so that they are kept out of errors and sessions.
 */
@SuppressWarnings("exports") // Requiring LangChain4j transitively would make every modular host compile against it.
public final class LangChain4jModel implements Model {
    @FunctionalInterface
    private interface Transport {
        ChatResponse send(ChatRequest request, ModelListener listener) throws InterruptedException;
    }

    private static final LangChain4jConverter CONVERTER = new LangChain4jConverter();

    private final AdaptedModel model;

    private final Optional<String> name;

    private LangChain4jModel(AdaptedModel model, Optional<String> name) {
        this.name = name;
        this.model = model;
    }

    /** A model whose text arrives all at once. */
    public static LangChain4jModel of(ChatModel model) {
        return over(model.defaultRequestParameters().modelName(), (request, listener) -> {
            ChatResponse response = model.chat(request);
            Optional.ofNullable(response.aiMessage().text()).ifPresent(listener::onText);
            return response;
        });
    }

    public static LangChain4jModel streaming(StreamingChatModel model) {
        return over(model.defaultRequestParameters().modelName(), (request, listener) -> {
            StreamingHandler handler = new StreamingHandler();
            model.chat(request, handler);
            return handler.await(listener);
        });
    }

    private static LangChain4jModel over(@Nullable String name, Transport transport) {
        Model client = (request, listener) -> {
            try {
                return response(transport.send(chatRequest(request), listener));
            } catch (NonRetriableException e) {
                Kind kind = e instanceof AuthenticationException ? Kind.AUTHENTICATION : Kind.REJECTED;
                throw new ModelException(kind, e.toString(), e);
            }
        };
        return new LangChain4jModel(AdaptedModel.of(client), Optional.ofNullable(name));
    }

    /** The same model, with this key among those that it {@linkplain #redact blanks out}. */
    public LangChain4jModel redacting(String key) {
        return new LangChain4jModel(model.redacting(key), name);
    }

    @Override
    public ModelResponse call(ModelRequest request, ModelListener listener) throws InterruptedException {
        return model.call(request, listener);
    }

    @Override
    public Optional<String> name() {
        return name;
    }

    @Override
    public String redact(String text) {
        return model.redact(text);
    }

    private static ChatRequest chatRequest(ModelRequest request) {
        List<ChatMessage> messages = new ArrayList<>();
        if (!request.system().isBlank()) {
            messages.add(SystemMessage.from(request.system()));
        }
        int liveRequest =
                request.messages().stream().map(Message::role).toList().lastIndexOf(Role.USER);
        Map<String, String> toolsByCallId = new HashMap<>();
        for (int i = 0; i < request.messages().size(); i++) {
            Message message = request.messages().get(i);
            message.toolCalls().forEach(call -> toolsByCallId.put(call.id(), call.name()));
            // Reasoning goes back only within the live request, where some providers require it.
            messages.addAll(CONVERTER.fromTandem(i > liveRequest ? message : withoutReasoning(message), toolsByCallId));
        }
        ChatRequest.Builder builder = ChatRequest.builder()
                .messages(messages)
                .toolSpecifications(request.tools().stream()
                        .map(LangChain4jConverter::toolSpecification)
                        .toList());
        request.maxOutputTokens().ifPresent(builder::maxOutputTokens);
        request.temperature().ifPresent(builder::temperature);
        if (request.toolChoice() == ToolChoice.REQUIRED) {
            builder.toolChoice(dev.langchain4j.model.chat.request.ToolChoice.REQUIRED);
        }
        return builder.build();
    }

    private static Message withoutReasoning(Message message) {
        return Message.of(
                message.role(),
                message.parts().stream()
                        .filter(part -> !(part instanceof ReasoningPart))
                        .toList());
    }

    private static ModelResponse response(ChatResponse response) {
        FinishReason finish = switch (String.valueOf(response.finishReason())) {
            case "LENGTH" -> FinishReason.TRUNCATED;
            case "CONTENT_FILTER" -> FinishReason.REFUSED;
            default -> FinishReason.COMPLETE;
        };
        TokenUsage tokens = Objects.requireNonNullElse(response.tokenUsage(), new TokenUsage());
        return ModelResponse.of(CONVERTER.toTandem(response.aiMessage()))
                .withFinishReason(finish)
                .withUsage(Usage.of(
                        Objects.requireNonNullElse(tokens.inputTokenCount(), 0),
                        Objects.requireNonNullElse(tokens.outputTokenCount(), 0)));
    }
}
