package dev.tandem.core.session;

import dev.tandem.core.message.Message;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Keeps conversations. Messages are only ever added. Safe for many threads.
 *
 * <p>A method that takes an id throws {@link NoSuchSessionException} if there is no such session, unless it says
 * otherwise; a malformed id names no session. Any method throws {@link SessionStoreException} if the storage fails.
 * {@code tandem-testkit} has a contract test for implementations.
 */
public interface SessionStore {
    /** A store that lasts as long as the object does. */
    static SessionStore inMemory() {
        return new InMemorySessionStore();
    }

    /**
     * Creates a session that starts with these messages: all of them, or no session at all.
     *
     * @throws SessionExistsException if its id is taken
     */
    Session create(NewSession start, List<Message> messages);

    /**
     * Creates a session with a directory or rules of its own. A store that keeps them overrides this and {@link
     * #setAccess}, and saves {@link SessionAccess#toJson}.
     *
     * @throws UnsupportedOperationException if this store cannot keep them
     */
    default Session create(NewSession start, SessionAccess access, List<Message> messages) {
        if (!access.equals(SessionAccess.NONE)) {
            throw keepsNoAccess();
        }
        return create(start, messages);
    }

    private UnsupportedOperationException keepsNoAccess() {
        return new UnsupportedOperationException(
                getClass().getName()
                        + " cannot keep a session's directory and rules. Override create(start, access, messages) and setAccess.");
    }

    /** Creates an empty session. */
    default Session create(NewSession start) {
        return create(start, List.of());
    }

    Optional<Session> find(String id);

    default Session get(String id) {
        return find(id).orElseThrow(() -> new NoSuchSessionException(id));
    }

    /**
     * One page of sessions, the latest created first. Creating and deleting sessions does not shift later pages.
     *
     * @throws IllegalArgumentException if the query's cursor did not come from this kind of store
     */
    SessionPage list(SessionQuery query);

    /** The sessions that this one started, oldest first. */
    default List<Session> children(String id) {
        List<Session> children = new ArrayList<>();
        Optional<SessionQuery> query = Optional.of(SessionQuery.first(100).childrenOf(id));
        while (query.isPresent()) {
            SessionPage page = list(query.get());
            page.sessions().forEach(child -> children.add(0, child));
            query = page.next().map(query.get()::after);
        }
        return List.copyOf(children);
    }

    /** At most {@code limit} messages, from a position on. Empty if the position is past the end. */
    List<StoredMessage> read(String id, long from, int limit);

    /** Every message from a position on. */
    default List<Message> messages(String id, long from) {
        return read(id, from, Integer.MAX_VALUE).stream()
                .map(StoredMessage::message)
                .toList();
    }

    /**
     * Takes the sole right to add to a session, without waiting.
     *
     * @throws SessionBusyException if it is taken, in this process or another
     */
    SessionLease lease(String id);

    /**
     * Adds one message outside any run, and returns its position. Callers that do so at once take turns.
     *
     * @throws SessionBusyException if the session is {@linkplain #lease leased}
     */
    long append(String id, Message message);

    /** Sets the title, even during a run. */
    Session rename(String id, String title);

    /** Sets the agent that the next run uses. */
    Session switchAgent(String id, String agent);

    /**
     * Sets the directory and rules that the next run uses.
     *
     * @throws UnsupportedOperationException if this store cannot keep them
     */
    default Session setAccess(String id, SessionAccess access) {
        throw keepsNoAccess();
    }

    /** The directory and rules that hold for a session: its own, or if it has none, its nearest ancestor's. */
    default SessionAccess access(String id) {
        return Lineage.upwards(this, get(id)).stream()
                .map(Session::access)
                .filter(access -> !access.equals(SessionAccess.NONE))
                .findFirst()
                .orElse(SessionAccess.NONE);
    }

    /**
     * A session's entries of one kind, in the order in which they were first saved. A store that keeps entries overrides
     * this, {@link #openEntries}, {@link #replaceOpenEntry} and {@link SessionLease#saveEntry}. In one that does not,
     * runs leave no record and cannot be resumed.
     *
     * @throws UnsupportedOperationException if this store keeps none
     */
    default List<SessionEntry> entries(String id, SessionEntry.Kind kind) {
        throw keepsNoEntries();
    }

    /** One of a session's {@linkplain #entries entries}. */
    default Optional<SessionEntry> findEntry(String id, SessionEntry.Kind kind, String entryId) {
        return entries(id, kind).stream()
                .filter(entry -> entry.id().equals(entryId))
                .findFirst();
    }

    /** The open entries of one kind in all sessions, in any order. */
    default List<SessionEntry> openEntries(SessionEntry.Kind kind) {
        throw keepsNoEntries();
    }

    /**
     * Replaces the entry of this kind and id if it is open, even during a run, and returns whether it was. The test and
     * the write are one step, so of several callers that close an entry exactly one succeeds.
     */
    default boolean replaceOpenEntry(String id, SessionEntry entry) {
        throw keepsNoEntries();
    }

    private UnsupportedOperationException keepsNoEntries() {
        return new UnsupportedOperationException(
                getClass().getName() + " keeps no record of runs. See SessionStore.entries for what to override.");
    }

    /**
     * Copies a session's first messages, title, agent, tenant and {@linkplain #access access} to a new session. The copy has no
     * parent, unless the source is a subagent's session that did not store its lead's restrictions: it gets those through
     * its parent, so the copy keeps that parent.
     *
     * @throws IllegalArgumentException if the session has fewer messages
     */
    default Session fork(String id, long messageCount) {
        Session source = get(id);
        if (messageCount < 0 || messageCount > source.messageCount()) {
            throw new IllegalArgumentException("Cannot fork at %s: session '%s' has %s messages"
                    .formatted(messageCount, id, source.messageCount()));
        }
        List<Message> messages = read(id, 0, Math.toIntExact(messageCount)).stream()
                .map(StoredMessage::message)
                .toList();
        NewSession start = NewSession.of(source.agent()).withTitle(source.title());
        Optional<String> parent =
                source.parentId().filter(unused -> source.access().inherited().isEmpty());
        Optional<SessionEntry> request = latestRequest(source);
        Session copy = create(parent.map(start::withParent).orElse(start), access(id), messages);
        if (request.isPresent()) {
            try (SessionLease lease = lease(copy.id())) {
                lease.saveEntry(request.get());
            }
        }
        return copy;
    }

    /** It names the session's tenant. A subagent's is in a session above it. */
    private Optional<SessionEntry> latestRequest(Session session) {
        try {
            return Lineage.upwards(this, session).stream()
                    .flatMap(each ->
                            entries(each.id(), SessionEntry.Kind.REQUEST).stream()
                                    .reduce((earlier, later) -> later)
                                    .stream())
                    .findFirst();
        } catch (UnsupportedOperationException keepsNoEntries) {
            return Optional.empty();
        }
    }

    /** Writes a session, its runs and its messages as one JSON document, which is the same whatever the store. */
    default void export(String id, Appendable out) throws IOException {
        SessionExport.write(this, id, out);
    }

    /**
     * Deletes one session, where {@link #deleteTree} also deletes its children. Returns whether there was one.
     *
     * @throws SessionBusyException if it is {@linkplain #lease leased}
     */
    boolean delete(String id);

    /**
     * Deletes a session and all the sessions below it, children first, and returns their ids.
     *
     * @throws SessionBusyException if one of them is {@linkplain #lease leased}, before any is deleted
     */
    default List<String> deleteTree(String id) {
        return SessionTrees.delete(
                this, id, parent -> children(parent).stream().map(Session::id).toList());
    }
}
