package dev.tandem.testkit.model;

import dev.tandem.core.message.Part;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.model.FinishReason;
import dev.tandem.core.model.Usage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Script} answers, faults included. Immutable.
 *
 * <p>A fault whose name begins with {@code then} happens inside the last part: after all its text, or half way through
 * a call's arguments.
 */
public final class Reply {
    /** How the exchange goes. */
    enum Outcome {
        ANSWER,
        HTTP_ERROR,
        OVERFLOW,
        RAW,
        PAUSE,
        SILENCE,
        DISCONNECT,
        STREAM_ERROR
    }

    final List<Part> parts = new ArrayList<>();
    final Map<String, String> headers = new LinkedHashMap<>();
    FinishReason finish = FinishReason.COMPLETE;
    Outcome outcome = Outcome.ANSWER;
    int status = 200;
    String detail = "";
    CountDownLatch resume = new CountDownLatch(0);

    @Nullable
    Usage usage;

    private Reply() {}

    private Reply with(Consumer<Reply> change) {
        Reply copy = new Reply();
        copy.parts.addAll(parts);
        copy.headers.putAll(headers);
        copy.finish = finish;
        copy.outcome = outcome;
        copy.status = status;
        copy.detail = detail;
        copy.resume = resume;
        copy.usage = usage;
        change.accept(copy);
        return copy;
    }

    private Reply withOutcome(Outcome newOutcome, String newDetail) {
        return with(copy -> {
            copy.outcome = newOutcome;
            copy.detail = newDetail;
        });
    }

    public static Reply text(String text) {
        return new Reply().andText(text);
    }

    /** A tool call, which gets a fresh id. For a free-form tool of the Responses API, the arguments are its input. */
    public static Reply call(String tool, String argumentsJson) {
        return new Reply().andCall(tool, argumentsJson);
    }

    /** Reasoning, which a server signs, and checks when it comes back. */
    public static Reply reasoning(String text) {
        return new Reply().andReasoning(text);
    }

    /** An HTTP error in the API's own shape. */
    public static Reply httpError(int status, String message) {
        return new Reply().withOutcome(Outcome.HTTP_ERROR, message).with(copy -> copy.status = status);
    }

    /** The API's own way of saying that the request is too large for the model. */
    public static Reply overflow() {
        return new Reply().withOutcome(Outcome.OVERFLOW, "");
    }

    /** HTTP 200 with exactly this event stream, for a gateway's quirks. Needs a server. */
    public static Reply rawStream(String events) {
        return new Reply().withOutcome(Outcome.RAW, events);
    }

    public Reply andText(String text) {
        return with(copy -> copy.parts.add(TextPart.of(text)));
    }

    public Reply andCall(String tool, String argumentsJson) {
        return with(copy -> copy.parts.add(ToolCallPart.of("", tool, argumentsJson)));
    }

    public Reply andReasoning(String text) {
        return with(copy -> copy.parts.add(ReasoningPart.of(text, "", "")));
    }

    public Reply withFinishReason(FinishReason reason) {
        return with(copy -> copy.finish = reason);
    }

    /** Reports this usage instead of what was counted. */
    public Reply withUsage(Usage reported) {
        return with(copy -> copy.usage = reported);
    }

    public Reply withHeader(String name, String value) {
        return with(copy -> copy.headers.put(name, value));
    }

    /** Stalls until the latch opens, then finishes. A server sends keep-alive comments meanwhile. */
    public Reply thenPauseUntil(CountDownLatch latch) {
        return withOutcome(Outcome.PAUSE, "").with(copy -> copy.resume = latch);
    }

    /** Sends no further byte, and keeps the connection open. */
    public Reply thenFallSilent() {
        return withOutcome(Outcome.SILENCE, "");
    }

    /** Ends the stream without its terminal event. */
    public Reply thenDisconnect() {
        return withOutcome(Outcome.DISCONNECT, "");
    }

    /** Sends the API's event for a passing fault of the server, after HTTP 200. */
    public Reply thenFail(String message) {
        return withOutcome(Outcome.STREAM_ERROR, message);
    }
}
