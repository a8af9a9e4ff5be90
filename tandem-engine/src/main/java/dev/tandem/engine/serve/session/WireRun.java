package dev.tandem.engine.serve.session;

import dev.tandem.core.run.RunRecord;
import dev.tandem.core.run.StopReason;
import java.util.Optional;

/** A run's record as clients see it. */
record WireRun(
        String runID,
        String sessionID,
        String agentID,
        Optional<String> modelID,
        Status status,
        Optional<StopReason> reason,
        String detail,
        long startedAtMs,
        long updatedAtMs,
        int steps,
        int resumes,
        RunEventPublisher.Tokens usage) {

    enum Status {
        RUNNING,
        /** Cut off, or going in another process. */
        UNFINISHED,
        ENDED
    }

    static WireRun of(RunRecord run, Runs runs) {
        Status open = runs.active(run.sessionId()).isPresent() ? Status.RUNNING : Status.UNFINISHED;
        return new WireRun(
                run.id(),
                run.sessionId(),
                run.agent(),
                run.model(),
                run.isUnfinished() ? open : Status.ENDED,
                run.reason(),
                run.detail(),
                run.started().toEpochMilli(),
                run.updated().toEpochMilli(),
                run.steps(),
                run.resumes(),
                RunEventPublisher.usage(run.usage()));
    }
}
