package dev.tandem.engine.serve.session;

import dev.tandem.core.session.FileSessionStore;
import dev.tandem.core.session.NewSession;
import dev.tandem.core.session.Session;
import dev.tandem.core.session.SessionAccess;
import dev.tandem.core.session.SessionPage;
import dev.tandem.core.session.SessionStoreException;
import dev.tandem.engine.serve.http.Json;
import dev.tandem.engine.serve.workspace.Workspaces;
import dev.tandem.engine.sessions.SavedSessions;
import dev.tandem.engine.support.StateFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The stored sessions as the server sees them: each with its note, and in one of its workspaces. */
public final class Sessions {
    private static final System.Logger LOG = System.getLogger(Sessions.class.getName());

    final SavedSessions saved;
    final FileSessionStore store;
    final Workspaces workspaces;

    public Sessions(StateFolder state, Workspaces workspaces) throws IOException {
        this.saved = SavedSessions.open(state, Sessions::warn);
        this.store = saved.store();
        this.workspaces = workspaces;
    }

    private static void warn(String problem) {
        LOG.log(System.Logger.Level.WARNING, problem);
    }

    SessionNote note(Session session) {
        return saved.note(session)
                .map(json -> Json.convert(json, SessionNote.class))
                .orElse(SessionNote.EMPTY);
    }

    SessionAccess access(Session session) {
        return session.parentId().isEmpty() ? session.access() : store.access(session.id());
    }

    /** A session with no directory of its own works in the first workspace. Any other may lie outside them all. */
    Path storedDirectory(Session session) {
        return access(session).directory().orElseGet(workspaces::first);
    }

    /** Where a session's agents work. Refuses a folder that is not in this server's workspaces. */
    public Path directory(String id) {
        return workspaces.folder(storedDirectory(saved.get(id)).toString());
    }

    /** The note goes first, so that no client sees the session without it. */
    Session create(NewSession start, SessionAccess access, SessionNote note) throws IOException {
        String id = UUID.randomUUID().toString();
        saved.putNote(id, Json.tree(note));
        return store.create(start.withId(id), access, List.of());
    }

    synchronized void change(String id, UnaryOperator<SessionNote> change) throws IOException {
        saved.putNote(id, Json.tree(change.apply(note(store.get(id)))));
    }

    synchronized List<String> delete(String id) throws IOException {
        return saved.delete(id);
    }

    /** The latest updated first. Sessions that cannot be read are logged and left out. */
    List<Session> page(Predicate<Session> test, long skip, int limit) {
        SessionPage page = store.recentlyUpdated(session -> passes(session, test), skip, limit);
        page.problems().forEach(Sessions::warn);
        return page.sessions();
    }

    private static boolean passes(Session session, Predicate<Session> test) {
        try {
            return test.test(session);
        } catch (IllegalStateException | IllegalArgumentException | SessionStoreException damaged) {
            warn(String.valueOf(damaged.getMessage()));
            return false;
        }
    }
}
