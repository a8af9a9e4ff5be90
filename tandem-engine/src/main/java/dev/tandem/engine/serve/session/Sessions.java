package dev.tandem.engine.serve.session;

import dev.tandem.core.message.Message;
import dev.tandem.core.session.NewSession;
import dev.tandem.core.session.Session;
import dev.tandem.core.session.SessionPage;
import dev.tandem.core.session.SessionQuery;
import dev.tandem.core.session.SessionStore;
import dev.tandem.engine.serve.http.ApiException;
import dev.tandem.engine.serve.store.Notes;
import dev.tandem.engine.serve.workspace.Workspaces;
import dev.tandem.engine.support.StateFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** The stored sessions, each with its note. */
public final class Sessions {
    private static final System.Logger LOG = System.getLogger(Sessions.class.getName());
    private static final int PAGE = 500;

    final SessionStore store;
    final Workspaces workspaces;
    private final StateFolder state;
    private final Notes notes;

    public Sessions(StateFolder state, Workspaces workspaces) throws IOException {
        this.state = state;
        this.store = state.sessions();
        this.notes = new Notes(state.sessionNotes());
        this.workspaces = workspaces;
    }

    /** A session that another command made has no note, and works in the first workspace. */
    SessionNote note(Session session) {
        Set<String> seen = new HashSet<>();
        for (Optional<Session> at = Optional.of(session);
                at.isPresent() && seen.add(at.get().id());
                at = at.get().parentId().flatMap(store::find)) {
            Optional<SessionNote> note = notes.find(at.get().id()).map(SessionNote::new);
            if (note.isPresent()) {
                return seen.size() == 1 ? note.get() : note.get().inherited();
            }
        }
        return SessionNote.in(workspaces.first());
    }

    /** Where a session's agents work. It may be from a server that had other workspaces. */
    public Path directory(String id) {
        return workspaces.folder(note(store.get(id)).directory());
    }

    /** The note goes first, so that a crash cannot leave a session without its rules. */
    Session create(NewSession start, List<Message> messages, SessionNote note) throws IOException {
        String id = UUID.randomUUID().toString();
        notes.put(id, note.toJson());
        return store.create(start.withId(id), messages);
    }

    synchronized void change(String id, UnaryOperator<SessionNote> change) throws IOException {
        notes.put(id, change.apply(note(store.get(id))).toJson());
    }

    synchronized boolean delete(String id) throws IOException {
        boolean deleted = state.deleteSession(id);
        if (deleted) {
            notes.delete(id);
        }
        return deleted;
    }

    /** A session with its note. */
    record Noted(Session session, SessionNote note) {}

    /** Every session that can be read, the latest updated first. The rest are logged. */
    List<Noted> all() {
        List<Noted> all = new ArrayList<>();
        for (Optional<SessionQuery> query = Optional.of(SessionQuery.first(PAGE)); query.isPresent(); ) {
            SessionPage page = store.list(query.get());
            page.problems().forEach(problem -> LOG.log(System.Logger.Level.WARNING, problem));
            for (Session session : page.sessions()) {
                try {
                    all.add(new Noted(session, note(session)));
                } catch (ApiException damaged) {
                    LOG.log(System.Logger.Level.WARNING, damaged.getMessage());
                }
            }
            query = page.next().map(query.get()::after);
        }
        all.sort(
                Comparator.comparing((Noted noted) -> noted.session().updated()).reversed());
        return all;
    }
}
