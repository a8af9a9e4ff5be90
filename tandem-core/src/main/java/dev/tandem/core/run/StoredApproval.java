package dev.tandem.core.run;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.tandem.core.internal.storage.StoredJson;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.session.NoSuchSessionException;
import dev.tandem.core.session.SessionEntry;
import dev.tandem.core.session.SessionStore;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A question's entry in its session. The components are the stored format.
 *
 * @param leadSessionId the session of the run that the host started
 * @param answer null while it is open
 */
record StoredApproval(
        String id,
        String sessionId,
        String runId,
        String leadSessionId,
        String agent,
        Call call,
        String subject,
        String reason,
        String requested,
        String expires,
        @JsonSetter(nulls = Nulls.SET) Approval.@Nullable Answer answer,
        String note) {

    record Call(String id, String name, String arguments) {
        ToolCallPart toPart() {
            return ToolCallPart.of(id, name, arguments);
        }
    }

    static StoredApproval ask(Run run, String callId, CheckedCall call, Duration patience) {
        Instant now = Instant.now();
        Instant expires = Collections.min(List.of(now.plus(patience), run.deadline()));
        return new StoredApproval(
                "apr_" + Ids.next(),
                run.sessionId(),
                run.id(),
                run.root().sessionId(),
                run.agent(),
                new Call(callId, call.name(), call.argumentsJson()),
                call.subject(),
                call.verdict().reason(),
                now.toString(),
                expires.toString(),
                null,
                "");
    }

    static StoredApproval of(SessionEntry entry) {
        return StoredEntries.read(entry, StoredApproval.class);
    }

    static Optional<StoredApproval> find(SessionStore store, String sessionId, String id) {
        return store.findEntry(sessionId, SessionEntry.Kind.APPROVAL, id).map(StoredApproval::of);
    }

    boolean isLate() {
        return !Instant.now().isBefore(Instant.parse(expires));
    }

    StoredApproval settled(Approval.Answer given, String remark) {
        return new StoredApproval(
                id, sessionId, runId, leadSessionId, agent, call, subject, reason, requested, expires, given, remark);
    }

    SessionEntry toEntry() {
        return SessionEntry.of(SessionEntry.Kind.APPROVAL, id, answer == null, StoredJson.write(this));
    }

    /** Stores this answer, unless the question has one or its session is gone. */
    boolean saveIfOpen(SessionStore store) {
        try {
            return store.replaceOpenEntry(sessionId, toEntry());
        } catch (NoSuchSessionException deleted) {
            return false;
        }
    }
}
