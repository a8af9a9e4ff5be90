package dev.tandem.core.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.model.Model;
import dev.tandem.core.model.ModelException;
import dev.tandem.core.model.ModelListener;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.model.ModelResponse;
import dev.tandem.core.model.Usage;
import dev.tandem.core.run.RunEvent.WindowSource;
import dev.tandem.core.window.Payload;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;

/** Gets each step's answer from the model, asks again when a refusal says what to change, and charges every attempt. */
final class ModelCaller {
    private static final int MAX_RESIZES = 4;
    private static final int CHARS_PER_TOKEN = 4;

    private final Member member;
    private final Run run;
    private final Model model;
    private final Transcript transcript;
    private final RequestSizer sizer;

    ModelCaller(Member member, Transcript transcript, RequestSizer sizer) {
        this.member = member;
        this.run = member.run;
        this.model = member.model;
        this.transcript = transcript;
        this.sizer = sizer;
        if (sizer.windowSource() == WindowSource.DEFAULT) {
            member.warn("Neither the host nor the provider gave the size of the context window; assuming %d tokens"
                    .formatted(sizer.window()));
        }
    }

    ModelResponse call(int step, RequestSizer.Content content, Recall recall) throws InterruptedException {
        Payload payload = sizer.build(content);
        if (transcript.isCutBy(payload) && recall.refresh(transcript.kept())) {
            payload = sizer.build(content);
        }
        for (int resizes = 0; ; resizes++) {
            try {
                return send(step, payload);
            } catch (ModelException refusal) {
                if (resizes == MAX_RESIZES) {
                    throw refusal;
                }
                payload = sizer.afterRefusal(refusal, payload, content).orElseThrow(() -> refusal);
                retrying(String.valueOf(refusal.getMessage()), Duration.ZERO);
            }
        }
    }

    private ModelResponse send(int step, Payload payload) throws InterruptedException {
        run.checkStop();
        run.emit(new RunEvent.StepStarted(step, sizer.window(), sizer.windowSource(), payload));
        ModelResponse response =
                askWithTemperature(payload.request().withCacheKey(cacheKey()).withToolChoice(member.toolChoice(step)));
        Usage usage = response.usage();
        charge(usage.inputTokens() > 0 ? usage : estimate(payload, response));
        SilentCut silentCut = sizer.learned().silentCut;
        if (!sizer.isWindowReported() && silentCut.isSuspected(payload, usage.inputTokens())) {
            silentCut.check(
                    payload, usage.inputTokens(), probe(payload.request()).inputTokens());
        }
        member.budget.countStep();
        sizer.accepted(payload, usage.inputTokens());
        // Only now, so that a request which can never fit does not cost the session its history.
        transcript.moveTo(payload);
        return response;
    }

    private static Usage estimate(Payload payload, ModelResponse response) {
        long output = response.usage().outputTokens();
        Usage tokens = Usage.of(
                payload.tokens().total(),
                output > 0 ? output : response.message().toString().length() / CHARS_PER_TOKEN);
        return response.usage().cost().map(tokens::withCost).orElse(tokens);
    }

    /** A probe that fails shows no cut, so the answer stands. */
    private Usage probe(ModelRequest sent) throws InterruptedException {
        try {
            Usage usage = ask(SilentCut.probe(sent), new Attempts()).usage();
            charge(usage);
            return usage;
        } catch (ModelException e) {
            return Usage.NONE;
        }
    }

    /** Reasoning models refuse a temperature, and no API says beforehand which models those are. */
    private ModelResponse askWithTemperature(ModelRequest request) throws InterruptedException {
        OptionalDouble temperature = member.agent.temperature();
        if (temperature.isPresent() && !sizer.learned().refusesTemperature) {
            try {
                return ask(request.withTemperature(temperature.getAsDouble()), new StreamedAttempts());
            } catch (ModelException refusal) {
                if (!refusal.refusedParameter().equals(Optional.of(ModelException.Parameter.TEMPERATURE))) {
                    throw refusal;
                }
                sizer.learned().refusesTemperature = true;
                retrying("Going on without the agent's temperature: " + refusal.getMessage(), Duration.ZERO);
            }
        }
        return ask(request, new StreamedAttempts());
    }

    /** Charges the attempts that gave no answer. The answer's own usage is left for the caller to charge. */
    private ModelResponse ask(ModelRequest request, Attempts attempts) throws InterruptedException {
        try {
            return traced(request, attempts);
        } catch (ModelException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new ModelException(
                    ModelException.Kind.UNAVAILABLE,
                    "The model %s threw %s".formatted(model.getClass().getName(), e),
                    e);
        } finally {
            charge(attempts.takeUsage());
        }
    }

    private ModelResponse traced(ModelRequest request, Attempts attempts) throws InterruptedException {
        Tracer.Span<ModelResponse> span = member.setup.tracer.startModelCall(run, model, request);
        ModelResponse response;
        try (Tracer.Scope scope = span.makeCurrent()) {
            response = Objects.requireNonNull(model.call(request, attempts), "it answered null");
        } catch (Throwable e) {
            span.fail(e);
            throw e;
        }
        Usage streamed = attempts.takeUsage();
        response = response.usage().equals(Usage.NONE) ? response.withUsage(streamed) : response;
        span.end(response);
        return response;
    }

    private void charge(Usage counted) {
        if (!counted.equals(Usage.NONE)) {
            Usage usage = priced(counted);
            member.budget.charge(usage);
            run.emit(new RunEvent.UsageReported(usage));
        }
    }

    private Usage priced(Usage usage) {
        try {
            return member.setup.pricing.cost(model, usage).map(usage::withCost).orElse(usage);
        } catch (RuntimeException e) {
            member.warn("The host's pricing threw " + e);
            return usage;
        }
    }

    /** Announces another attempt, or stops the run if the attempts so far have used its tokens. */
    private void retrying(String cause, Duration delay) {
        member.budget
                .tokenLimitReached()
                .ifPresentOrElse(run::stop, () -> run.emit(new RunEvent.Retrying(member.redact(cause), delay)));
    }

    /** A session's id is the host's, and may say who the user is. */
    private String cacheKey() {
        return UUID.nameUUIDFromBytes(run.sessionId().getBytes(UTF_8)).toString();
    }

    /** Follows the usage of one call's attempts. */
    private class Attempts implements ModelListener {
        private final AtomicReference<Usage> uncharged = new AtomicReference<>(Usage.NONE);

        Usage takeUsage() {
            return uncharged.getAndSet(Usage.NONE);
        }

        @Override
        public void onUsage(Usage soFar) {
            uncharged.set(soFar);
        }

        @Override
        public void onRetry(String cause, Duration delay) {
            charge(takeUsage());
        }
    }

    /** Also turns what the model streams into events. */
    private final class StreamedAttempts extends Attempts {
        @Override
        public void onText(String delta) {
            run.emit(new RunEvent.TextDelta(delta));
        }

        @Override
        public void onReasoning(String delta) {
            run.emit(new RunEvent.ReasoningDelta(delta));
        }

        @Override
        public void onRetry(String cause, Duration delay) {
            super.onRetry(cause, delay);
            retrying(cause, delay);
        }

        @Override
        public void onWarning(String message) {
            member.warn(message);
        }
    }
}
