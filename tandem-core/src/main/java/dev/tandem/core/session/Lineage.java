package dev.tandem.core.session;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A stored session, with the sessions that its agent started, and theirs. Immutable. */
public final class Lineage {
    private final Session session;
    private final List<Lineage> children;

    private Lineage(SessionStore store, Session session, Set<String> seen) {
        this.session = session;
        seen.add(session.id());
        this.children = store.children(session.id()).stream()
                .filter(child -> !seen.contains(child.id()))
                .map(child -> new Lineage(store, child, seen))
                .toList();
    }

    /**
     * The tree below a session.
     *
     * @throws NoSuchSessionException if there is no such session
     */
    public static Lineage below(SessionStore store, String sessionId) {
        return new Lineage(store, store.get(sessionId), new HashSet<>());
    }

    /** The whole tree that a session is part of, from its furthest ancestor that still exists. */
    public static Lineage around(SessionStore store, String sessionId) {
        List<Session> chain = upwards(store, store.get(sessionId));
        return new Lineage(store, chain.get(chain.size() - 1), new HashSet<>());
    }

    /** A session, then its parent, and so on up to its furthest ancestor that still exists. */
    public static List<Session> upwards(SessionStore store, Session session) {
        // Hosts choose ids, and may use one again after deleting it, so parents can form a cycle.
        Map<String, Session> chain = new LinkedHashMap<>();
        Session at = session;
        while (chain.putIfAbsent(at.id(), at) == null) {
            at = at.parentId().flatMap(store::find).orElse(at);
        }
        return List.copyOf(chain.values());
    }

    public Session session() {
        return session;
    }

    /** Oldest first. */
    public List<Lineage> children() {
        return children;
    }

    /** The agents' names, such as {@code build[explore, general[explore]]}. */
    @Override
    public String toString() {
        return session.agent() + (children.isEmpty() ? "" : children.toString());
    }
}
