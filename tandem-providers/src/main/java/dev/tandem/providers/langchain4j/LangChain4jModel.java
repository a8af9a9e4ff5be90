package dev.tandem.providers.langchain4j;

import dev.langchain4j.exception.AuthenticationException;
import dev.langchain4j.exception.NonRetriableException;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.tandem.core.model.Model;
import dev.tandem.core.model.ModelException;
import dev.tandem.core.model.ModelException.Kind;
import dev.tandem.core.model.ModelListener;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.model.ModelResponse;
import dev.tandem.providers.internal.http.Conversation;
import dev.tandem.providers.internal.http.Failure;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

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

    private final Transport transport;
    private final List<String> keys;

    private LangChain4jModel(Transport transport, List<String> keys) {
        this.transport = transport;
        this.keys = keys;
    }

    /** A model whose text arrives all at once. */
    public static LangChain4jModel of(ChatModel model) {
        return new LangChain4jModel(
                (request, listener) -> {
                    ChatResponse response = model.chat(request);
                    Optional.ofNullable(response.aiMessage().text()).ifPresent(listener::onText);
                    return response;
                },
                List.of());
    }

    public static LangChain4jModel streaming(StreamingChatModel model) {
        return new LangChain4jModel(
                (request, listener) -> {
                    Relay relay = new Relay();
                    model.chat(request, relay);
                    return relay.await(listener);
                },
                List.of());
    }

    /** The same model, with this key among those that it {@linkplain #redact blanks out}. */
    public LangChain4jModel redacting(String key) {
        if (key.isBlank()) {
            throw new IllegalArgumentException("The key is blank");
        }
        return new LangChain4jModel(
                transport, Stream.concat(keys.stream(), Stream.of(key)).toList());
    }

    @Override
    public ModelResponse call(ModelRequest request, ModelListener listener) throws InterruptedException {
        Conversation conversation = new Conversation(request);
        try {
            return conversation.restore(
                    Translation.response(transport.send(Translation.request(conversation.request()), listener)));
        } catch (ModelException e) {
            throw e;
        } catch (RuntimeException e) {
            if (Thread.interrupted() || e.getCause() instanceof InterruptedException) {
                throw new InterruptedException();
            }
            // The cause is left out, since its message may hold a key.
            throw new ModelException(kindOf(e), redact(e.toString()));
        }
    }

    private static Kind kindOf(RuntimeException failure) {
        if (failure instanceof AuthenticationException) {
            return Kind.AUTHENTICATION;
        } else if (Failure.isOverflow(String.valueOf(failure.getMessage()))) {
            return Kind.OVERFLOW;
        }
        return failure instanceof NonRetriableException ? Kind.REJECTED : Kind.UNAVAILABLE;
    }

    @Override
    public String redact(String text) {
        String clean = text;
        for (String key : keys) {
            clean = clean.replace(key, "[redacted]");
        }
        return clean;
    }
}
