package dev.tandem.engine.serve.session;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.run.Run;
import dev.tandem.engine.serve.http.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A run, with the range of event ids that it has on the bus. */
final class TrackedRun {
    final Run run;

    /** The last event before its first. */
    final long after;

    /** Completes with its last event's id, once that is published. */
    final CompletableFuture<Long> end = new CompletableFuture<>();

    volatile Instant lastActivity;

    TrackedRun(Run run, long after) {
        this.run = run;
        this.after = after;
        this.lastActivity = run.started();
    }

    /** Whether it ended in time. */
    boolean await(Duration patience) throws InterruptedException {
        try {
            end.get(patience.toNanos(), TimeUnit.NANOSECONDS);
            return true;
        } catch (TimeoutException | ExecutionException e) {
            return false;
        }
    }

    String streamPath() {
        return "/event?sessionID=%s&runID=%s".formatted(run.sessionId(), run.id());
    }

    ObjectNode toJson() {
        return Json.object()
                .put("runID", run.id())
                .put("startedAtMs", run.started().toEpochMilli())
                .put("lastActivityAtMs", lastActivity.toEpochMilli())
                .put("agentID", run.agent())
                .put("attachEventStream", streamPath());
    }
}
