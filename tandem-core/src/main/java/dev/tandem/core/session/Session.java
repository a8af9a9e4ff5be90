package dev.tandem.core.session;

import dev.tandem.core.internal.storage.SessionNames;
import dev.tandem.core.window.Cut;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a store knew of a session at one moment, less its messages. Immutable: the {@code with} methods are for those
 * who write stores, and change nothing that is stored.
 */
public final class Session {
    private final Origin origin;
    private final String agent;
    private final String title;
    private final long messageCount;
    private final Instant updated;
    private final Cut cut;
    private final SessionAccess access;

    private record Origin(String id, Optional<String> parentId, Instant created) {}

    private Session(
            Origin origin,
            String agent,
            String title,
            long messageCount,
            Instant updated,
            Cut cut,
            SessionAccess access) {
        this.origin = origin;
        this.agent = agent;
        this.title = title;
        this.messageCount = messageCount;
        this.updated = updated;
        this.cut = cut;
        this.access = access;
    }

    /** An empty session. It gets a random id unless it was given one. */
    public static Session of(NewSession start, Instant created) {
        String id = start.id().orElseGet(() -> UUID.randomUUID().toString());
        return new Session(
                new Origin(id, start.parentId(), created),
                start.agent(),
                start.title(),
                0,
                created,
                Cut.NONE,
                SessionAccess.NONE);
    }

    public Session withAgent(String agent) {
        return new Session(origin, SessionNames.agent(agent), title, messageCount, updated, cut, access);
    }

    public Session withTitle(String title) {
        return new Session(origin, agent, SessionNames.title(title), messageCount, updated, cut, access);
    }

    public Session withAccess(SessionAccess access) {
        return new Session(origin, agent, title, messageCount, updated, cut, access);
    }

    public Session withMessages(long count, Instant updated) {
        return new Session(origin, agent, title, count, updated, cut, access);
    }

    /**
     * The same session with another cut.
     *
     * @throws IllegalArgumentException if the cut lies past the last message
     */
    public Session withCut(Cut cut) {
        if (cut.position() > messageCount) {
            throw new IllegalArgumentException(
                    "Cannot cut at %s: session '%s' has %s messages".formatted(cut.position(), id(), messageCount));
        }
        return new Session(origin, agent, title, messageCount, updated, cut, access);
    }

    public String id() {
        return origin.id();
    }

    /** The session whose agent started this one. It may have been deleted since. */
    public Optional<String> parentId() {
        return origin.parentId();
    }

    public Instant created() {
        return origin.created();
    }

    /** The name of the agent that answers next. */
    public String agent() {
        return agent;
    }

    /** May be empty. */
    public String title() {
        return title;
    }

    /** How many messages it holds, and so the position of the next. */
    public long messageCount() {
        return messageCount;
    }

    /** The time of its last message, or of its creation if it has none. */
    public Instant updated() {
        return updated;
    }

    /** The cut that was last {@linkplain SessionLease#saveCut saved}. */
    public Cut cut() {
        return cut;
    }

    /** The directory and rules that are stored with it. {@link SessionStore#access} gives those that hold for it. */
    public SessionAccess access() {
        return access;
    }

    private List<Object> contents() {
        return List.of(origin, agent, title, messageCount, updated, cut, access);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Session that && contents().equals(that.contents());
    }

    @Override
    public int hashCode() {
        return contents().hashCode();
    }

    @Override
    public String toString() {
        return "Session[%s, agent %s, \"%s\", %s messages, updated %s, cut %s]"
                .formatted(id(), agent, title, messageCount, updated, cut);
    }
}
