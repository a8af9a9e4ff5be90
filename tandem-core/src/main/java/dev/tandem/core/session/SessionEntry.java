package dev.tandem.core.session;

import java.util.function.Supplier;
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

    private record Header(Kind kind, String id, boolean open) {}

    private final Header header;
    private final Supplier<String> json;

    private SessionEntry(Header header, Supplier<String> json) {
        this.header = header;
        this.json = json;
    }

    /** The id is made of ASCII letters, digits and underscores, and the JSON is an object on one line. */
    public static SessionEntry of(Kind kind, String id, boolean open, String json) {
        return deferred(kind, id, open, () -> json);
    }

    /**
     * An entry whose JSON is written whenever it is asked for, and is always the same. A run replaces its record several times in
     * each step, and a store in memory never reads most of them.
     */
    public static SessionEntry deferred(Kind kind, String id, boolean open, Supplier<String> json) {
        return new SessionEntry(new Header(kind, id, open), json);
    }

    public Kind kind() {
        return header.kind();
    }

    public String id() {
        return header.id();
    }

    public boolean isOpen() {
        return header.open();
    }

    public String json() {
        return json.get();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SessionEntry that && header.equals(that.header) && json().equals(that.json());
    }

    @Override
    public int hashCode() {
        return header.hashCode();
    }

    @Override
    public String toString() {
        return "%s %s, %s: %s".formatted(kind(), id(), isOpen() ? "open" : "closed", json());
    }
}
