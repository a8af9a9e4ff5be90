package dev.tandem.core.session;

import org.jspecify.annotations.Nullable;

/**
 * A JSON object that runs keep in a session, beside its messages. It is for those who write stores, which need not look
 * into the JSON; hosts read entries as {@code RunRecord} and {@code PendingApproval}. An entry is known by its session,
 * kind and id. Immutable.
 */
public final class SessionEntry {
    /** What an entry holds. */
    public enum Kind {
        /** A run's record, which is open until the run has ended for good. */
        RUN,
        /** What a run was started with, for resuming it. */
        REQUEST,
        /** A question about a tool call, which is open until it is answered. */
        APPROVAL
    }

    private record Contents(Kind kind, String id, boolean open, String json) {}

    private final Contents contents;

    private SessionEntry(Contents contents) {
        this.contents = contents;
    }

    /** The id is made of ASCII letters, digits and underscores, and the JSON is an object on one line. */
    public static SessionEntry of(Kind kind, String id, boolean open, String json) {
        return new SessionEntry(new Contents(kind, id, open, json));
    }

    public Kind kind() {
        return contents.kind();
    }

    public String id() {
        return contents.id();
    }

    public boolean isOpen() {
        return contents.open();
    }

    public String json() {
        return contents.json();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SessionEntry that && contents.equals(that.contents);
    }

    @Override
    public int hashCode() {
        return contents.hashCode();
    }

    @Override
    public String toString() {
        return "%s %s, %s: %s".formatted(kind(), id(), isOpen() ? "open" : "closed", json());
    }
}
