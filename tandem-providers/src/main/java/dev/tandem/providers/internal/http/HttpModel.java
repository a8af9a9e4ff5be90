package dev.tandem.providers.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.core.internal.text.LenientJson;
import dev.tandem.core.message.ImagePart;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.core.model.Model;
import dev.tandem.core.model.ModelException;
import dev.tandem.core.model.ModelListener;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.model.ModelResponse;
import dev.tandem.providers.internal.http.Conversation.Omission;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** A model behind a streaming HTTP API. */
public final class HttpModel implements Model {
    private static final Pattern STALE_REASONING = Pattern.compile(
            "thinking.? block|signature|encrypted.content|reasoning.? (item|was)", Pattern.CASE_INSENSITIVE);
    private static final Pattern BAD_IMAGE = Pattern.compile("image|multimodal|vision", Pattern.CASE_INSENSITIVE);
    private static final int MAX_PAGE_BYTES = 64 << 10;

    private final String provider;
    private final String name;
    private final Endpoint endpoint;
    private final Protocol protocol;
    private volatile OptionalInt window = OptionalInt.empty();
    private volatile long askAgainNanos = System.nanoTime();

    public HttpModel(String provider, String name, Endpoint endpoint, Protocol protocol) {
        this.provider = provider;
        this.name = name;
        this.endpoint = endpoint;
        this.protocol = protocol;
    }

    @Override
    public ModelResponse call(ModelRequest request, ModelListener listener) throws InterruptedException {
        try {
            return send(new Conversation(request), listener);
        } catch (ModelException e) {
            String refusal = String.valueOf(e.getMessage());
            if (e.kind() != ModelException.Kind.REJECTED) {
                throw e;
            }
            Set<Omission> omissions = blamed(refusal, request);
            if (!protocol.learnFrom(refusal) && omissions.isEmpty()) {
                throw e;
            }
            listener.onRetry(refusal, Duration.ZERO);
            return send(new Conversation(request, omissions), listener);
        }
    }

    /** A history is sent again with every request, so one part that a provider refuses would end the session for good. */
    private static Set<Omission> blamed(String refusal, ModelRequest request) {
        Set<Omission> blamed = EnumSet.noneOf(Omission.class);
        if (STALE_REASONING.matcher(refusal).find() && holds(request.messages(), ReasoningPart.class)) {
            blamed.add(Omission.REASONING);
        }
        if (BAD_IMAGE.matcher(refusal).find()
                && holds(request.messages().subList(0, Conversation.liveRequest(request)), ImagePart.class)) {
            blamed.add(Omission.EARLIER_IMAGES);
        }
        return blamed;
    }

    private static boolean holds(List<Message> messages, Class<? extends Part> kind) {
        return messages.stream().flatMap(message -> message.parts().stream()).anyMatch(kind::isInstance);
    }

    private ModelResponse send(Conversation conversation, ModelListener listener) throws InterruptedException {
        Protocol.Exchange exchange = protocol.encode(conversation.request());
        return conversation.restore(endpoint.post(
                protocol.path(),
                exchange.body(),
                listener,
                response -> read(response, exchange.answer().apply(listener))));
    }

    private ModelResponse read(HttpResponse<Body> response, Protocol.Answer answer)
            throws Failure, IOException, InterruptedException {
        Body body = response.body();
        String type = response.headers().firstValue("content-type").orElse("");
        if (type.startsWith("application/json") || type.startsWith("text/html")) {
            String page = endpoint.redact(body.text(MAX_PAGE_BYTES));
            JsonNode error = LenientJson.parse(page).path("error");
            throw error.isMissingNode() || error.isNull()
                    ? Failure.rejected("expected an event stream, but got " + type + ": " + Failure.excerpt(page))
                    : Failure.inStream(error);
        }
        EventDecoder decoder = new EventDecoder();
        for (boolean last = false; !last; ) {
            byte[] chunk = body.next();
            last = chunk.length == 0;
            last |= feed(last ? decoder.finish() : decoder.accept(chunk), answer);
        }
        body.drain();
        return answer.result().orElseThrow(() -> Failure.broken("the stream ended before the answer did"));
    }

    private boolean feed(List<String> events, Protocol.Answer answer) throws Failure {
        for (String data : events) {
            if (data.equals("[DONE]")) {
                return true;
            }
            JsonNode event = LenientJson.parse(endpoint.redactContent(data));
            if (!event.isObject() && !data.isEmpty()) {
                throw Failure.broken("an event is not a JSON object: " + Failure.excerpt(endpoint.redact(data)));
            }
            if (event.hasNonNull("error")) {
                throw Failure.inStream(event.path("error"));
            }
            if (answer.accept(event)) {
                return true;
            }
        }
        return false;
    }

    /** A server that does not say may only be starting up, so it is asked again, but not on every run. */
    @Override
    public OptionalInt contextWindow() throws InterruptedException {
        if (window.isEmpty() && System.nanoTime() - askAgainNanos >= 0) {
            window = protocol.contextWindow();
            askAgainNanos = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
        }
        return window;
    }

    @Override
    public String redact(String text) {
        return endpoint.redactContent(text);
    }

    @Override
    public Optional<String> name() {
        return Optional.of(name);
    }

    @Override
    public Optional<String> provider() {
        return Optional.of(provider);
    }
}
