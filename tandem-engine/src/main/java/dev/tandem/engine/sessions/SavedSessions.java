package dev.tandem.engine.sessions;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.agent.Permission;
import dev.tandem.core.agent.PermissionRule;
import dev.tandem.core.change.ChangeRecords;
import dev.tandem.core.change.Changes;
import dev.tandem.core.memory.MemoryScope;
import dev.tandem.core.memory.MemoryStore;
import dev.tandem.core.session.FileSessionStore;
import dev.tandem.core.session.Lineage;
import dev.tandem.core.session.Session;
import dev.tandem.core.session.SessionAccess;
import dev.tandem.core.session.SessionLease;
import dev.tandem.core.session.SessionStoreException;
import dev.tandem.engine.support.Notes;
import dev.tandem.engine.support.StateFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The sessions of a state folder, for every command. Beside its log a session may have a note, which holds what only
 * the server's clients use, such as its model.
 *
 * <p>Notes in {@code serve/sessions} are of an earlier format, which also held the session's directory and rules.
 * Opening moves those into the session, and the rest to {@code serve/session-notes}.
 */
public final class SavedSessions {
    private final FileSessionStore store;
    private final MemoryStore memory;
    private final ChangeRecords changes;
    private final Notes notes;
    private final Notes oldNotes;

    private SavedSessions(StateFolder state) {
        this.store = state.sessions();
        this.memory = state.memory();
        this.changes = state.changes();
        this.notes = new Notes(state.serve().resolve("session-notes"));
        this.oldNotes = new Notes(state.serve().resolve("sessions"));
    }

    /** Migrates the old notes. One that fails is reported, and stays for {@link #get} to try again. */
    public static SavedSessions open(StateFolder state, Consumer<String> warn) throws IOException {
        SavedSessions sessions = new SavedSessions(state);
        for (String id : sessions.oldNotes.ids()) {
            try {
                sessions.migrate(id);
            } catch (SessionStoreException e) {
                warn.accept(String.valueOf(e.getMessage()));
            }
        }
        return sessions;
    }

    /** Each step can be repeated, so a crash or a second process does no harm. */
    private synchronized void migrate(String id) {
        try {
            Optional<ObjectNode> old = oldNotes.find(id);
            if (old.isEmpty()) {
                return;
            }
            Optional<Session> session = store.find(id);
            if (session.isPresent() && session.get().access().equals(SessionAccess.NONE)) {
                store.setAccess(id, access(old.get()));
            }
            if (session.isPresent() && notes.find(id).isEmpty()) {
                notes.put(id, old.get().without(List.of("directory", "permission", "provider")));
            }
            oldNotes.delete(id);
        } catch (IOException | RuntimeException e) {
            throw new SessionStoreException(
                    "Session '%s' cannot be used until its rules are migrated: %s".formatted(id, e.getMessage()), e);
        }
    }

    private static SessionAccess access(JsonNode oldNote) {
        List<PermissionRule> rules = new ArrayList<>();
        for (JsonNode rule : oldNote.path("permission")) {
            rules.add(PermissionRule.of(
                    rule.required("permission").asText(),
                    rule.path("pattern").asText("*"),
                    Permission.valueOf(rule.required("action").asText().toUpperCase(Locale.ROOT))));
        }
        return SessionAccess.NONE
                .withDirectory(Path.of(oldNote.required("directory").asText()))
                .withUncheckedRules(rules);
    }

    public FileSessionStore store() {
        return store;
    }

    /** A session that is about to be run, forked or changed. Throws if its rules cannot be migrated. */
    public Session get(String id) {
        Lineage.upwards(store, store.get(id)).forEach(session -> migrate(session.id()));
        return store.get(id);
    }

    /** The session's note, or else what it inherits from its nearest ancestor's. */
    public Optional<ObjectNode> note(Session session) {
        return notes.find(session.id())
                .or(() -> Lineage.upwards(store, session).stream()
                        .skip(1)
                        .flatMap(above -> notes.find(above.id()).stream())
                        .findFirst()
                        .map(SavedSessions::inherited));
    }

    private static ObjectNode inherited(ObjectNode note) {
        return note.without(List.of("archived", "context"));
    }

    public void putNote(String id, ObjectNode note) throws IOException {
        notes.put(id, note);
    }

    /** Copies a session's first messages, with its directory, rules and note. */
    public Session fork(String id, long messageCount) throws IOException {
        Session source = get(id);
        Optional<ObjectNode> note = note(source);
        Session fork = store.fork(id, messageCount);
        if (note.isPresent()) {
            notes.put(fork.id(), inherited(note.get()));
        }
        return fork;
    }

    /** What the session's last run that changed a file did. */
    public Optional<Changes> changes(String id) {
        return changes.find(store.get(id).id());
    }

    /** Undoes {@link #changes}, while no run can start, and gives the files that were put back. */
    public List<String> undo(String id) {
        try (SessionLease unused = store.lease(id)) {
            return changes(id).map(Changes::undo).orElse(List.of());
        }
    }

    /**
     * Deletes a session and those below it, and gives their ids. Their notes, memories and changes go too, or they would pass to
     * the next session with the same id.
     */
    public List<String> delete(String id) throws IOException {
        List<String> deleted = store.deleteTree(id);
        for (String each : deleted) {
            memory.clear(MemoryScope.session(each));
            changes.delete(each);
            notes.delete(each);
            oldNotes.delete(each);
        }
        return deleted;
    }
}
