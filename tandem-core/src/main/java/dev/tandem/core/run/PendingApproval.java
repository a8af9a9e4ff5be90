package dev.tandem.core.run;

import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.session.SessionEntry;
import dev.tandem.core.session.SessionStore;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/**
 * An open question about a tool call, as the store has it. Any process that shares the store may answer, whether or not
 * the run is alive. A live run hears of the answer within a second, and one that was cut off when it is {@linkplain
 * RunRequest#resume resumed}. The first answer counts, and its method returns true. One that comes second, or after
 * {@link #expires}, does nothing.
 */
public final class PendingApproval {
    private final SessionStore store;
    private final StoredApproval stored;

    private PendingApproval(SessionStore store, StoredApproval stored) {
        this.store = store;
        this.stored = stored;
    }

    /**
     * The open questions of all sessions, oldest first.
     *
     * @throws UnsupportedOperationException if the store keeps no {@linkplain SessionStore#entries entries}
     */
    public static List<PendingApproval> list(SessionStore store) {
        return store.openEntries(SessionEntry.Kind.APPROVAL).stream()
                .map(StoredApproval::of)
                .filter(question -> !question.isLate())
                .map(question -> new PendingApproval(store, question))
                .sorted(Comparator.comparing(PendingApproval::requested))
                .toList();
    }

    public String id() {
        return stored.id();
    }

    /** The session to resume: that of the run that the host started, even if a subagent asks. */
    public String sessionId() {
        return stored.leadSessionId();
    }

    /** The session of the agent that asks, which may be a subagent's. */
    public String askingSessionId() {
        return stored.sessionId();
    }

    /** The agent that wants to make the call. */
    public String agent() {
        return stored.agent();
    }

    /** The call, with its arguments as the tool will get them. */
    public ToolCallPart call() {
        return stored.call().toPart();
    }

    /** The call's main argument, such as its command or path. The model wrote it, so show it as text. */
    public String subject() {
        return stored.subject();
    }

    /** Why the policy asks. */
    public String reason() {
        return stored.reason();
    }

    public Instant requested() {
        return Instant.parse(stored.requested());
    }

    public Instant expires() {
        return Instant.parse(stored.expires());
    }

    public boolean allow() {
        return answer(Approval.Answer.ONCE, "");
    }

    /** As {@link Approval#allowAlways}, in the {@link Tandem} that makes the call. */
    public boolean allowAlways() {
        return answer(Approval.Answer.ALWAYS, "");
    }

    /** Denies the call. The note, which may be empty, tells the model why or what to do instead. */
    public boolean deny(String note) {
        return answer(Approval.Answer.DENIED, Objects.requireNonNull(note, "note"));
    }

    private boolean answer(Approval.Answer answer, String note) {
        return !stored.isLate() && stored.settled(answer, note).saveIfOpen(store);
    }

    @Override
    public String toString() {
        return stored.call().name() + " " + subject();
    }
}
