package dev.tandem.engine.serve.event;

import dev.tandem.core.run.Run;
import java.util.Optional;

/** What an event is about. */
public record Subject(String sessionId, Optional<String> runId) {
    public static Subject session(String id) {
        return new Subject(id, Optional.empty());
    }

    public static Subject of(Run run) {
        return new Subject(run.sessionId(), Optional.of(run.id()));
    }
}
