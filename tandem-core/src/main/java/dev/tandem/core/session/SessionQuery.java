package dev.tandem.core.session;

import java.util.Optional;

/** Asks for one page of sessions. Immutable. */
public final class SessionQuery {
    private final int limit;
    private final Optional<String> parentId;
    private final Optional<String> cursor;

    private SessionQuery(int limit, Optional<String> parentId, Optional<String> cursor) {
        this.limit = limit;
        this.parentId = parentId;
        this.cursor = cursor;
    }

    /** The first page, of at most {@code limit} sessions. */
    public static SessionQuery first(int limit) {
        if (limit < 1) {
            throw new IllegalArgumentException("A page's limit must be positive, not " + limit);
        }
        return new SessionQuery(limit, Optional.empty(), Optional.empty());
    }

    /** Only the sessions that this one started. */
    public SessionQuery childrenOf(String parentId) {
        return new SessionQuery(limit, Optional.of(parentId), cursor);
    }

    /** The page that follows the one whose {@link SessionPage#next} this is. */
    public SessionQuery after(String cursor) {
        return new SessionQuery(limit, parentId, Optional.of(cursor));
    }

    public int limit() {
        return limit;
    }

    public Optional<String> parentId() {
        return parentId;
    }

    public Optional<String> cursor() {
        return cursor;
    }
}
