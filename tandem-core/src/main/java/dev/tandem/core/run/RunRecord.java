package dev.tandem.core.run;

import dev.tandem.core.model.Usage;
import dev.tandem.core.session.SessionEntry;
import dev.tandem.core.session.SessionStore;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What a session keeps of one run: how it ended, and what it used. It is brought up to date at each step, so a run that
 * was killed has one too. A resumed run keeps its id and its record. Immutable.
 *
 * <p>The static methods throw {@link UnsupportedOperationException} if the store keeps no {@linkplain
 * SessionStore#entries entries}.
 */
public final class RunRecord {
    final StoredRun stored;
    private final boolean unfinished;

    private RunRecord(SessionEntry entry) {
        this.stored = StoredRun.of(entry);
        this.unfinished = entry.isOpen();
    }

    /** A session's runs, oldest first. A subagent's run is in the subagent's session. */
    public static List<RunRecord> list(SessionStore store, String sessionId) {
        return store.entries(sessionId, SessionEntry.Kind.RUN).stream()
                .map(RunRecord::new)
                .toList();
    }

    /**
     * The {@linkplain #isUnfinished unfinished} runs that hosts started, in all sessions, oldest first. These are what to
     * {@linkplain RunRequest#resume resume} after a restart. Resuming one that is still going, in any process, throws
     * {@link dev.tandem.core.session.SessionBusyException}.
     */
    public static List<RunRecord> unfinished(SessionStore store) {
        return store.openEntries(SessionEntry.Kind.RUN).stream()
                .map(RunRecord::new)
                .filter(run -> run.stored.parent() == null)
                .sorted(Comparator.comparing(RunRecord::started))
                .toList();
    }

    public String id() {
        return stored.id();
    }

    public String sessionId() {
        return stored.sessionId();
    }

    public String agent() {
        return stored.agent();
    }

    /** The name of its model, if that has one. */
    public Optional<String> model() {
        return Optional.ofNullable(stored.model());
    }

    public Instant started() {
        return Instant.parse(stored.started());
    }

    /** When it ended, or else its latest step. */
    public Instant updated() {
        return Instant.parse(stored.updated());
    }

    /** Whether it is still going, or was cut off: killed, or {@linkplain Run#suspend suspended}. */
    public boolean isUnfinished() {
        return unfinished;
    }

    /** Why it stopped. Empty while it is going, and if its process was killed. */
    public Optional<StopReason> reason() {
        return Optional.ofNullable(stored.reason());
    }

    /** The cause in words, if it stopped without completing. Otherwise empty. */
    public String detail() {
        return stored.detail();
    }

    /** As {@link RunResult#steps}. */
    public int steps() {
        return stored.steps();
    }

    /** As {@link RunResult#usage}. A request that was in flight when the process was killed is missing. */
    public Usage usage() {
        return stored.usage().toUsage();
    }

    /** How often it has been resumed. */
    public int resumes() {
        return stored.resumes();
    }

    @Override
    public String toString() {
        String outcome =
                unfinished ? "UNFINISHED" : reason().map(StopReason::name).orElse("UNKNOWN");
        return "%s of %s: %s%s; %d steps; %s"
                .formatted(id(), agent(), outcome, detail().isEmpty() ? "" : " (" + detail() + ")", steps(), usage());
    }
}
