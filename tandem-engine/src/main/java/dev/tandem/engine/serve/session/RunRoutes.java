package dev.tandem.engine.serve.session;

import static dev.tandem.engine.serve.http.Route.Method.GET;
import static dev.tandem.engine.serve.http.Route.Method.POST;

import dev.tandem.core.run.RunRecord;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.RunResult;
import dev.tandem.core.run.StopReason;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.session.Session;
import dev.tandem.engine.serve.event.EventBus;
import dev.tandem.engine.serve.event.EventFeed;
import dev.tandem.engine.serve.http.ApiException;
import dev.tandem.engine.serve.http.Call;
import dev.tandem.engine.serve.http.ErrorCode;
import dev.tandem.engine.serve.http.Frame;
import dev.tandem.engine.serve.http.Json;
import dev.tandem.engine.serve.http.Route;
import dev.tandem.engine.serve.workspace.ModelName;
import dev.tandem.engine.serve.workspace.RuntimeFactory;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Starting, watching, steering and cancelling runs. */
public record RunRoutes(Sessions sessions, Runs runs, EventBus bus, RuntimeFactory factory) {
    private static final Duration SYNC_TIME = Duration.ofMinutes(10);

    /** A cancel waits this long for the end, so that the next prompt finds the session free. */
    private static final Duration CANCEL_TIME = Duration.ofSeconds(10);

    private static final String EVENT_STREAM = "text/event-stream";

    private record Resume(Optional<ModelName.Requested> model, Optional<String> provider) {}

    private record Cancellation(boolean ok, boolean cancelled) {}

    record Steering(String text) {}

    private record Delivery(boolean accepted) {}

    public List<Route> routes() {
        return List.of(
                Route.of(POST, "/session/{id}/prompt_async", this::promptAsync).withQuery("return"),
                Route.of(POST, "/session/{id}/prompt_sync", this::promptSync),
                Route.json(
                        GET,
                        "/session/{id}/run",
                        call -> Map.of("active", active(call).map(TrackedRun::toJson))),
                Route.of(POST, "/session/{id}/resume", this::resume),
                Route.json(
                        GET,
                        "/run",
                        call -> Json.array(RunRecord.unfinished(sessions.store), run -> WireRun.of(run, runs))),
                Route.json(POST, "/session/{id}/steer", this::steer),
                Route.json(POST, "/session/{id}/cancel", call -> cancel(call, active(call))),
                Route.json(POST, "/session/{id}/abort", call -> cancel(call, active(call))),
                Route.json(POST, "/session/{id}/run/{runID}/cancel", call -> cancel(call, named(call))),
                Route.of(GET, "/run/{runID}/events", this::runEvents).withQuery("since_seq", "tail"),
                Route.of(GET, "/event", this::events).withQuery("sessionID", "runID", "since_seq"),
                Route.of(GET, "/global/event", this::events).withQuery("sessionID", "runID", "since_seq"));
    }

    private Optional<TrackedRun> active(Call call) {
        return runs.active(sessions.store.get(call.path("id")).id());
    }

    private Optional<TrackedRun> named(Call call) {
        return active(call).filter(tracked -> tracked.run.id().equals(call.path("runID")));
    }

    private TrackedRun start(Call call) throws InterruptedException {
        Session session = sessions.saved.get(call.path("id"));
        Prompt prompt = call.body(Prompt.class);
        return start(call, session, prompt.toRequest(), prompt.modelName());
    }

    private void resume(Call call) throws IOException, InterruptedException {
        Session session = sessions.saved.get(call.path("id"));
        Resume body = call.body(Resume.class);
        TrackedRun tracked;
        try {
            tracked = start(
                    call,
                    session,
                    RunRequest.resume(session.id()),
                    body.model().map(named -> named.withProvider(body.provider())));
        } catch (IllegalStateException e) {
            throw new ApiException(ErrorCode.NOTHING_TO_RESUME, e.getMessage());
        }
        call.withStatus(202).answer(tracked.toJson());
    }

    private TrackedRun start(Call call, Session session, RunRequest given, Optional<ModelName> model)
            throws InterruptedException {
        Path folder = sessions.directory(session.id());
        RunRequest request = given.inSession(session.id())
                .withModel(factory.model(model.or(() -> sessions.note(session).model())
                        .or(factory::defaultModel)
                        .orElseThrow(RunRoutes::noModel)));
        Tandem runtime = sessions.workspaces.runtime(folder);
        TrackedRun tracked = runs.start(session.id(), () -> runtime.start(request));
        call.withHeader("x-tandem-run-id", tracked.run.id());
        return tracked;
    }

    private static ApiException noModel() {
        return new ApiException(
                ErrorCode.MODEL_NOT_CONFIGURED,
                "The server has no model. Start it with --provider and --model, or send model: {providerID, modelID}.");
    }

    private void promptAsync(Call call) throws IOException, InterruptedException {
        Optional<String> wanted = call.query("return");
        if (wanted.isPresent() && !wanted.get().equals("run")) {
            throw ApiException.invalid("return must be run, not '%s'".formatted(wanted.get()));
        }
        TrackedRun tracked = start(call);
        if (wanted.isPresent()) {
            call.withStatus(202).answer(tracked.toJson().put("contextRunID", tracked.run.id()));
        } else {
            call.withStatus(204);
        }
    }

    private void promptSync(Call call) throws IOException, InterruptedException {
        TrackedRun tracked = start(call);
        String id = tracked.run.sessionId();
        if (call.accepts(EVENT_STREAM)) {
            call.stream(feed(tracked.run.id(), Optional.empty()).withGreeting().until(tracked.end));
            return;
        }
        if (!tracked.await(SYNC_TIME)) {
            throw new ApiException(
                            ErrorCode.PROMPT_TIMEOUT,
                            "The run is still going after %s minutes".formatted(SYNC_TIME.toMinutes()))
                    .with(Json.object().set("activeRun", tracked.toJson()));
        }
        RunResult result = tracked.run.result().join();
        if (!result.isCompleted() && result.reason() != StopReason.CANCELLED) {
            throw new ApiException(ErrorCode.RUN_FAILED, result.detail())
                    .with(Json.object().put("reason", Json.lowerCase(result.reason())));
        }
        call.answer(WireMessages.shape(id, sessions.store.read(id, 0, Integer.MAX_VALUE)));
    }

    private Delivery steer(Call call) {
        Optional<TrackedRun> active = active(call);
        String text = call.body(Steering.class).text();
        try {
            return new Delivery(active.isPresent() && active.get().run.send(text));
        } catch (IllegalStateException full) {
            throw new ApiException(ErrorCode.UNAVAILABLE, String.valueOf(full.getMessage()));
        }
    }

    private static Cancellation cancel(Call call, Optional<TrackedRun> active) throws InterruptedException {
        call.requireEmptyBody();
        boolean cancelled = active.isPresent() && active.get().run.cancel();
        if (active.isPresent()) {
            active.get().await(CANCEL_TIME);
        }
        return new Cancellation(true, cancelled);
    }

    /** A run's events, from its first unless the client has some already. */
    private EventFeed feed(String runId, Optional<Long> after) {
        long start = runs.range(runId).after();
        return new EventFeed(
                bus,
                Math.max(start, after.orElse(0L)),
                subject -> subject.runId().filter(runId::equals).isPresent());
    }

    private void runEvents(Call call) throws IOException, InterruptedException {
        String runId = call.path("runID");
        EventFeed feed = feed(runId, call.lastEventId()).until(runs.range(runId).end());
        if (call.accepts(EVENT_STREAM)) {
            call.stream(feed);
            return;
        }
        long tail = call.number("tail", 0, Long.MAX_VALUE).orElse(Long.MAX_VALUE);
        List<Frame> frames = feed.available();
        call.answer(Json.array(frames.subList((int) Math.max(0, frames.size() - tail), frames.size()), Frame::data));
    }

    private void events(Call call) throws InterruptedException {
        Optional<String> session = call.query("sessionID");
        Optional<Long> after = call.lastEventId();
        EventFeed feed = call.query("runID")
                .map(runId -> feed(runId, after))
                .orElseGet(() -> new EventFeed(
                        bus,
                        after.orElseGet(bus::newest),
                        subject -> session.isEmpty() || session.get().equals(subject.sessionId())));
        call.stream(feed.withGreeting());
    }
}
