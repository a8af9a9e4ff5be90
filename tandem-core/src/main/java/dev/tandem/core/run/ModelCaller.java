package dev.tandem.core.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.memory.Memory;
import dev.tandem.core.model.Model;
import dev.tandem.core.model.ModelException;
import dev.tandem.core.model.ModelListener;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.model.ModelResponse;
import dev.tandem.core.model.Usage;
import dev.tandem.core.run.RunEvent.WindowSource;
import dev.tandem.core.tool.ToolSpec;
import dev.tandem.core.window.BudgetExceededException;
import dev.tandem.core.window.Payload;
import dev.tandem.core.window.WindowRequest;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.UUID;

/** Fits a run's conversation to the model's window and sends it, learning from what the provider says of its size. */
final class ModelCaller implements ModelListener {
    /** Small enough for nearly any model that can call tools. */
    private static final int DEFAULT_WINDOW_TOKENS = 32_000;

    private static final int MAX_OVERFLOW_RETRIES = 4;

    /** The share of a refused request that the next attempt may fill. */
    private static final double AFTER_OVERFLOW = 0.7;

    /** The next request's text is not quite like the last one's. */
    private static final double RATIO_MARGIN = 1.05;

    private static final double MAX_RATIO = 3;
    private static final int CHARS_PER_TOKEN = 4;

    /** What every request of a run repeats. */
    record Preamble(String system, List<ToolSpec> tools, List<Memory> memories) {}

    private final Member member;
    private final Setup setup;
    private final Run run;
    private final Model model;
    private final OptionalDouble temperature;
    private final Transcript transcript;
    private final SessionNotes.Fit fit;
    private final int window;
    private final WindowSource source;

    ModelCaller(Member member, Transcript transcript) throws InterruptedException {
        this.member = member;
        this.setup = member.setup;
        this.run = member.run;
        this.model = member.model;
        this.temperature = member.agent.temperature();
        this.transcript = transcript;
        this.fit = member.notes.fit(model);
        OptionalInt known = setup.contextWindow.isPresent() ? setup.contextWindow : model.contextWindow();
        this.window = known.orElse(DEFAULT_WINDOW_TOKENS);
        this.source = setup.contextWindow.isPresent()
                ? WindowSource.HOST
                : known.isPresent() ? WindowSource.PROVIDER : WindowSource.DEFAULT;
        if (known.isEmpty()) {
            run.emit(stamp -> new RunEvent.Warning(
                    stamp,
                    "Neither the host nor the provider gave the size of the context window; assuming " + window
                            + " tokens"));
        }
    }

    /** The tokens that a request may hold. */
    int room() {
        int size = Math.min(window, fit.ceiling);
        return size - answerTokens(size);
    }

    private int answerTokens(int size) {
        return Math.max(
                1,
                setup.maxOutputTokens.isPresent()
                        ? Math.min(setup.maxOutputTokens.getAsInt(), size / 2)
                        : Math.min(Setup.DEFAULT_OUTPUT_TOKENS, size / 4));
    }

    /** The model's answer, with its usage filled in if the provider gave none. */
    ModelResponse call(int step, Preamble preamble) throws InterruptedException {
        int size = Math.min(window, fit.ceiling);
        Payload payload = build(size, preamble);
        for (int overflows = 0; ; overflows++) {
            try {
                ModelResponse response = send(step, payload);
                if (overflows > 0) {
                    fit.ceiling = size;
                }
                return response;
            } catch (ModelException refusal) {
                if (refusal.kind() != ModelException.Kind.OVERFLOW || overflows == MAX_OVERFLOW_RETRIES) {
                    throw refusal;
                }
                size = Math.max(1, (int)
                        (AFTER_OVERFLOW * Math.min(size, payload.tokens().total() * fit.ratio + answerTokens(size))));
                payload = smaller(payload, size, preamble).orElseThrow(() -> refusal);
                onRetry(String.valueOf(refusal.getMessage()), Duration.ZERO);
            }
        }
    }

    private Optional<Payload> smaller(Payload refused, int size, Preamble preamble) {
        try {
            return Optional.of(build(size, preamble)).filter(payload -> !payload.equals(refused));
        } catch (BudgetExceededException e) {
            return Optional.empty();
        }
    }

    private Payload build(int size, Preamble preamble) {
        int answer = answerTokens(size);
        try {
            return build(answer + (int) ((size - answer) / fit.ratio), answer, preamble);
        } catch (BudgetExceededException e) {
            // A ratio that only a call can mend must not forbid every call. The provider has the last word.
            if (fit.ratio == 1) {
                throw e;
            }
            return build(size, answer, preamble);
        }
    }

    private Payload build(int size, int answer, Preamble preamble) {
        return setup.window.build(transcript
                .into(WindowRequest.builder(size))
                .answerTokens(answer)
                .system(preamble.system())
                .tools(preamble.tools())
                .memories(preamble.memories())
                .build());
    }

    private ModelResponse send(int step, Payload payload) throws InterruptedException {
        run.checkStop();
        run.emit(stamp -> new RunEvent.StepStarted(
                stamp, step, window, source, payload.tokens(), payload.omittedMessages(), payload.shortenedResults()));
        ModelResponse response =
                askWithTemperature(payload.request().withCacheKey(cacheKey()).withToolChoice(member.toolChoice(step)));
        // Only now, so that a request which can never fit does not cost the session its history.
        transcript.moveTo(payload);
        int estimate = payload.tokens().total();
        long counted = response.usage().inputTokens();
        if (counted == 0) {
            return response.withUsage(
                    Usage.of(estimate, response.message().toString().length() / CHARS_PER_TOKEN));
        }
        fit.ratio = Math.max(1, Math.min(MAX_RATIO, RATIO_MARGIN * counted / Math.max(1, estimate)));
        return response;
    }

    /** Reasoning models refuse a temperature, and no API says beforehand which models those are. */
    private ModelResponse askWithTemperature(ModelRequest request) throws InterruptedException {
        if (temperature.isPresent() && !fit.refusesTemperature) {
            try {
                return ask(request.withTemperature(temperature.getAsDouble()));
            } catch (ModelException refusal) {
                String cause = String.valueOf(refusal.getMessage());
                if (refusal.kind() != ModelException.Kind.REJECTED
                        || !cause.toLowerCase(Locale.ROOT).contains("temperature")) {
                    throw refusal;
                }
                fit.refusesTemperature = true;
                onRetry("Going on without the agent's temperature: " + cause, Duration.ZERO);
            }
        }
        return ask(request);
    }

    private ModelResponse ask(ModelRequest request) throws InterruptedException {
        try {
            return Objects.requireNonNull(model.call(request, this), "it answered null");
        } catch (ModelException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new ModelException(
                    ModelException.Kind.UNAVAILABLE,
                    "The model %s threw %s".formatted(model.getClass().getName(), e),
                    e);
        }
    }

    /** A session's id is the host's, and may say who the user is. */
    private String cacheKey() {
        return UUID.nameUUIDFromBytes(run.sessionId().getBytes(UTF_8)).toString();
    }

    @Override
    public void onText(String delta) {
        run.emit(stamp -> new RunEvent.TextDelta(stamp, delta));
    }

    @Override
    public void onReasoning(String delta) {
        run.emit(stamp -> new RunEvent.ReasoningDelta(stamp, delta));
    }

    @Override
    public void onRetry(String cause, Duration delay) {
        run.emit(stamp -> new RunEvent.Retrying(stamp, model.redact(cause), delay));
    }
}
