package dev.tandem.core.run;

import dev.tandem.core.internal.storage.StoredJson;
import dev.tandem.core.session.SessionEntry;
import dev.tandem.core.session.SessionStore;
import dev.tandem.core.session.SessionStoreException;
import java.util.List;

/** Reads and closes what runs have left in a store. */
final class StoredEntries {
    private StoredEntries() {}

    static <T> T read(SessionEntry entry, Class<T> type) {
        try {
            return StoredJson.bind(StoredJson.read(entry.json()), type);
        } catch (IllegalArgumentException e) {
            throw new SessionStoreException(
                    "The stored entry '%s' is damaged: %s".formatted(entry.id(), e.getMessage()), e);
        }
    }

    /** The first run of each session that this run's subagents work in. */
    static List<RunRecord> subagents(SessionStore store, String sessionId, String runId) {
        return store.children(sessionId).stream()
                .flatMap(child -> RunRecord.list(store, child.id()).stream().limit(1))
                .filter(child -> child.stored.parent() != null
                        && child.stored.parent().runId().equals(runId))
                .toList();
    }

    /** Ends a run that was cut off and will not be resumed, with its subagents and their questions. */
    static void abandon(SessionStore store, StoredRun run, String cause) {
        abandonWork(store, run, cause);
        store.replaceOpenEntry(run.sessionId(), run.cancelled(cause).toEntry(false));
    }

    /** Closes what a run has left open: its session's questions, and its subagents' runs. */
    static void abandonWork(SessionStore store, StoredRun run, String cause) {
        store.entries(run.sessionId(), SessionEntry.Kind.APPROVAL).stream()
                .filter(SessionEntry::isOpen)
                .forEach(entry -> StoredApproval.of(entry)
                        .settled(Approval.Answer.EXPIRED, "")
                        .saveIfOpen(store));
        subagents(store, run.sessionId(), run.id()).stream()
                .filter(RunRecord::isUnfinished)
                .forEach(child -> abandon(store, child.stored, cause));
    }
}
