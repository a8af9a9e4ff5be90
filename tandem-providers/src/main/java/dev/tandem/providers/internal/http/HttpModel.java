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
import dev.tandem.providers.internal.http.WireRequest.Adjustment;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A model behind a streaming HTTP API. */
public final class HttpModel implements Model {
    private static final Pattern STALE_REASONING = Pattern.compile(
            "thinking.? block|signature|encrypted.content|reasoning.? (item|was)", Pattern.CASE_INSENSITIVE);
    private static final Pattern BAD_IMAGE = Pattern.compile("image|multimodal|vision", Pattern.CASE_INSENSITIVE);
    private static final Pattern ROLE_ORDER = Pattern.compile("roles must alternate", Pattern.CASE_INSENSITIVE);
    private static final int MAX_PAGE_BYTES = 64 << 10;

    /** A server names one fault of a request at a time, and a request may have several. */
    private static final int MAX_ADJUSTMENTS = 4;

    private final String provider;
    private final String name;
    private final Endpoint endpoint;
    private final Protocol protocol;
    private final AtomicBoolean noticeGiven = new AtomicBoolean();
    private volatile @Nullable ModelInfo info;
    private volatile long askAgainNanos;
    private volatile OptionalInt refusedAbove = OptionalInt.empty();
    private volatile boolean alternateRoles;

    public HttpModel(String provider, String name, Endpoint endpoint, Protocol protocol) {
        this.provider = provider;
        this.name = name;
        this.endpoint = endpoint;
        this.protocol = protocol;
        this.alternateRoles = protocol.alternatesRoles();
    }

    @Override
    public ModelResponse call(ModelRequest request, ModelListener listener) throws InterruptedException {
        ModelInfo known = info();
        known.notice().filter(unused -> !noticeGiven.getAndSet(true)).ifPresent(listener::onWarning);
        if (!known.cutsSilently()) {
            return sendAdjusting(request, listener);
        }
        int window = known.contextWindow().orElseThrow();
        Ollama.requireRoom(request, window);
        ModelResponse response = sendAdjusting(request, listener);
        Ollama.requireUncut(request, response.usage().inputTokens(), window);
        return response;
    }

    /** Sends the request, and sends it again in another form for as long as each refusal says what to change. */
    private ModelResponse sendAdjusting(ModelRequest request, ModelListener listener) throws InterruptedException {
        Set<Adjustment> adjustments = EnumSet.noneOf(Adjustment.class);
        if (alternateRoles) {
            adjustments.add(Adjustment.ALTERNATE_ROLES);
        }
        Set<String> refusals = new HashSet<>();
        while (true) {
            try {
                return send(new WireRequest(request, adjustments), listener);
            } catch (ModelException e) {
                String refusal = String.valueOf(e.getMessage());
                if (e.maxOutputTokens().isPresent()) {
                    refusedAbove = e.maxOutputTokens();
                    throw e;
                }
                if ((e.kind() != ModelException.Kind.REJECTED
                                && !ROLE_ORDER.matcher(refusal).find())
                        || !refusals.add(refusal)
                        || refusals.size() > MAX_ADJUSTMENTS
                        || !(protocol.learnFrom(refusal) || adjustments.addAll(remedies(refusal, request)))) {
                    throw e;
                }
                if (adjustments.contains(Adjustment.ALTERNATE_ROLES)) {
                    alternateRoles = true;
                }
                listener.onRetry(refusal, Duration.ZERO);
            }
        }
    }

    /** A history is sent again with every request, so one refused part would fail all later requests. */
    private static Set<Adjustment> remedies(String refusal, ModelRequest request) {
        Set<Adjustment> remedies = EnumSet.noneOf(Adjustment.class);
        if (STALE_REASONING.matcher(refusal).find() && holds(request.messages(), ReasoningPart.class)) {
            remedies.add(Adjustment.OMIT_REASONING);
        }
        if (BAD_IMAGE.matcher(refusal).find()
                && holds(request.messages().subList(0, WireRequest.liveRequest(request)), ImagePart.class)) {
            remedies.add(Adjustment.OMIT_EARLIER_IMAGES);
        }
        if (ROLE_ORDER.matcher(refusal).find()) {
            remedies.add(Adjustment.ALTERNATE_ROLES);
        }
        return remedies;
    }

    private static boolean holds(List<Message> messages, Class<? extends Part> kind) {
        return messages.stream().flatMap(message -> message.parts().stream()).anyMatch(kind::isInstance);
    }

    private ModelResponse send(WireRequest wire, ModelListener listener) throws InterruptedException {
        Protocol.Exchange exchange = protocol.encode(wire.request());
        return wire.restore(endpoint.post(
                exchange.path(),
                exchange.body(),
                listener,
                response -> read(response, exchange.answer().apply(listener))));
    }

    private ModelResponse read(HttpResponse<ResponseBody> response, Protocol.Answer answer)
            throws Failure, IOException, InterruptedException {
        ResponseBody body = response.body();
        String type = response.headers().firstValue("content-type").orElse("");
        if (type.startsWith("application/json") || type.startsWith("text/html")) {
            String page = endpoint.redactor().error(body.text(MAX_PAGE_BYTES));
            JsonNode error = LenientJson.parse(page).path("error");
            throw error.isMissingNode() || error.isNull()
                    ? Failure.rejected("expected an event stream, but got " + type + ": " + Failure.excerpt(page))
                    : Failure.inStream(error);
        }
        ServerSentEvents events = new ServerSentEvents(body);
        for (String data = events.next(); data != null && !data.equals("[DONE]"); data = events.next()) {
            JsonNode event = LenientJson.parse(endpoint.redactor().content(data));
            if (!event.isObject() && !data.isEmpty()) {
                throw Failure.broken("an event is not a JSON object: "
                        + Failure.excerpt(endpoint.redactor().error(data)));
            } else if (event.hasNonNull("error")) {
                throw Failure.inStream(event.path("error"));
            } else if (answer.accept(event)) {
                break;
            }
        }
        body.drain();
        return answer.result().orElseThrow(() -> Failure.broken("the stream ended before the answer did"));
    }

    @Override
    public OptionalInt contextWindow() throws InterruptedException {
        return info().contextWindow();
    }

    @Override
    public OptionalInt maxOutputTokens() throws InterruptedException {
        return refusedAbove.isPresent() ? refusedAbove : info().maxOutputTokens();
    }

    /**
     * A server that states no window may only be starting up, and Ollama's changes when it restarts. Those are asked
     * again, once a minute at most.
     */
    private ModelInfo info() throws InterruptedException {
        ModelInfo known = info;
        if (known == null
                || ((known.contextWindow().isEmpty() || known.cutsSilently())
                        && System.nanoTime() - askAgainNanos >= 0)) {
            known = protocol.describe();
            askAgainNanos = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
            info = known;
        }
        return known;
    }

    @Override
    public String redact(String text) {
        return endpoint.redactor().content(text);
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
