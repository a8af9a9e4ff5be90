package dev.tandem.engine.serve.session;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.run.Run;
import dev.tandem.engine.serve.event.EventBus;
import dev.tandem.engine.serve.event.EventType;
import dev.tandem.engine.serve.event.Subject;
import dev.tandem.engine.serve.http.ApiException;
import dev.tandem.engine.serve.http.ErrorCode;
import dev.tandem.engine.serve.http.Json;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * The server's runs. Here a run is active until its last event is published, so the events of two runs of a session
 * never interleave, and a client that has seen the end can prompt again at once.
 */
public final class Runs implements AutoCloseable {
    private static final int MAX_ACTIVE = 256;
    private static final int REMEMBERED = 10_000;
    private static final int RETRY_AFTER_MS = 500;
    private static final Duration CLOSE_TIME = Duration.ofSeconds(10);

    /** What is kept of every recent run, so that its events can be asked for. The run itself is not kept. */
    record EventRange(long after, CompletableFuture<Long> end) {}

    final EventBus bus;
    final Sessions sessions;
    final ApprovalHistory decisions = new ApprovalHistory();
    private final Map<String, TrackedRun> bySession = new LinkedHashMap<>();
    private final Map<String, EventRange> byId = new LinkedHashMap<>();
    private final Set<String> starting = new HashSet<>();
    private boolean closed;

    public Runs(EventBus bus, Sessions sessions) {
        this.bus = bus;
        this.sessions = sessions;
    }

    /** The launch stores a prompt, which is slow, so other sessions do not wait for it. */
    TrackedRun start(String sessionId, Supplier<Run> launch) throws InterruptedException {
        reserve(sessionId);
        try {
            return track(launch.get());
        } finally {
            release(sessionId);
        }
    }

    private synchronized void reserve(String sessionId) throws InterruptedException {
        while (starting.contains(sessionId)) {
            wait();
        }
        TrackedRun active = bySession.get(sessionId);
        if (active != null) {
            throw conflict(active);
        }
        if (closed || bySession.size() + starting.size() >= MAX_ACTIVE) {
            throw new ApiException(
                    ErrorCode.UNAVAILABLE,
                    closed ? "The server is stopping" : "The server has its limit of %s runs".formatted(MAX_ACTIVE));
        }
        starting.add(sessionId);
    }

    private synchronized void release(String sessionId) {
        starting.remove(sessionId);
        notifyAll();
    }

    private ApiException conflict(TrackedRun active) {
        ObjectNode advice =
                Json.object().put("retryAfterMs", RETRY_AFTER_MS).put("attachEventStream", active.streamPath());
        bus.publish(EventType.SESSION_RUN_CONFLICT, Subject.of(active.run), advice);
        return new ApiException(ErrorCode.SESSION_RUN_CONFLICT, "The session already has a run")
                .with(advice.put("sessionID", active.run.sessionId()).set("activeRun", active.toJson()));
    }

    synchronized TrackedRun track(Run run) {
        TrackedRun tracked = new TrackedRun(run, bus.newest());
        bySession.put(run.sessionId(), tracked);
        byId.put(run.id(), new EventRange(tracked.after, tracked.end));
        if (byId.size() > REMEMBERED) {
            byId.remove(byId.keySet().iterator().next());
        }
        run.subscribe(new RunEventPublisher(this, tracked));
        return tracked;
    }

    synchronized void finish(TrackedRun tracked, RunEventPublisher.Outcome outcome) {
        bySession.remove(tracked.run.sessionId(), tracked);
        bus.publish(EventType.SESSION_RUN_FINISHED, Subject.of(tracked.run), outcome);
        tracked.end.complete(bus.newest());
    }

    synchronized Optional<TrackedRun> active(String sessionId) {
        return Optional.ofNullable(bySession.get(sessionId));
    }

    synchronized List<TrackedRun> active() {
        return List.copyOf(bySession.values());
    }

    synchronized EventRange range(String runId) {
        return Optional.ofNullable(byId.get(runId))
                .orElseThrow(
                        () -> new ApiException(ErrorCode.NOT_FOUND, "This server knows no run '%s'".formatted(runId)));
    }

    /** The event id after which a client must listen to miss nothing. Call this before reading the stored messages. */
    synchronized long resumePoint(String sessionId) {
        return active(sessionId).map(tracked -> tracked.after).orElseGet(bus::newest);
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        List<TrackedRun> last = active();
        last.forEach(tracked -> tracked.run.suspend());
        long deadline = System.nanoTime() + CLOSE_TIME.toNanos();
        try {
            for (TrackedRun tracked : last) {
                tracked.await(Duration.ofNanos(deadline - System.nanoTime()));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
