package dev.tandem.engine.serve.session;

import static dev.tandem.engine.serve.http.Route.Method.DELETE;
import static dev.tandem.engine.serve.http.Route.Method.GET;
import static dev.tandem.engine.serve.http.Route.Method.PATCH;
import static dev.tandem.engine.serve.http.Route.Method.POST;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.agent.Agents;
import dev.tandem.core.change.Changes;
import dev.tandem.core.change.UndoException;
import dev.tandem.core.run.Policy;
import dev.tandem.core.run.RunRecord;
import dev.tandem.core.session.Lineage;
import dev.tandem.core.session.NewSession;
import dev.tandem.core.session.Session;
import dev.tandem.core.session.SessionAccess;
import dev.tandem.engine.serve.event.EventBus;
import dev.tandem.engine.serve.event.EventType;
import dev.tandem.engine.serve.event.Subject;
import dev.tandem.engine.serve.http.ApiException;
import dev.tandem.engine.serve.http.Call;
import dev.tandem.engine.serve.http.ErrorCode;
import dev.tandem.engine.serve.http.Json;
import dev.tandem.engine.serve.http.Route;
import dev.tandem.engine.serve.workspace.RuntimeFactory;
import dev.tandem.engine.support.ChangesView;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Making, reading, changing and deleting sessions. */
public record SessionRoutes(Sessions sessions, Runs runs, EventBus bus, RuntimeFactory factory) {
    private static final long DEFAULT_PAGE_SIZE = 20;
    private static final long MAX_PAGE_SIZE = 1000;
    private static final int MAX_METADATA_BYTES = 64 << 10;

    private record Fork(Optional<Long> messageCount) {}

    private record StillRunning(boolean deleted, boolean cancelRequested, String reason, ObjectNode activeRun) {}

    public List<Route> routes() {
        return List.of(
                Route.json(POST, "/session", this::create),
                Route.json(GET, "/session", this::list)
                        .withQuery("q", "page", "page_size", "archived", "roots", "workspace", "source", "scope"),
                Route.json(GET, "/session/{id}", this::get).withQuery("tail"),
                Route.json(PATCH, "/session/{id}", this::patch),
                Route.json(DELETE, "/session/{id}", this::delete),
                Route.json(GET, "/session/{id}/message", call -> messages(session(call), call))
                        .withQuery("tail"),
                Route.json(POST, "/session/{id}/fork", this::fork),
                Route.json(GET, "/session/{id}/diff", call -> ChangesView.of(changes(call))),
                Route.json(POST, "/session/{id}/undo", this::undo),
                Route.json(
                        GET,
                        "/session/{id}/children",
                        call -> Json.array(sessions.store.children(session(call).id()), this::shape)),
                Route.json(
                        GET, "/session/{id}/lineage", call -> shape(Lineage.around(sessions.store, call.path("id")))));
    }

    private Session session(Call call) {
        return sessions.saved.get(call.path("id"));
    }

    private JsonNode create(Call call) throws IOException {
        SessionRequest request = call.body(SessionRequest.class);
        Path directory = sessions.workspaces.folder(request.directory().orElse("."));
        SessionAccess access = withRules(SessionAccess.NONE.withDirectory(directory), directory, request);
        SessionNote note = SessionNote.EMPTY.changedBy(request);
        check(request, note, access);
        NewSession start = NewSession.of(agent(directory, request.agent().orElse(Agents.DEFAULT)))
                .withTitle(request.title().filter(title -> !title.isBlank()).orElse(""));
        return announce(sessions.create(start, access, note));
    }

    private String agent(Path directory, String name) {
        return sessions.workspaces.runtime(directory).agents().primary(name).name();
    }

    /** The access with the request's rules, if it has any. Each must be able to apply in the session's directory. */
    private SessionAccess withRules(SessionAccess access, Path directory, SessionRequest request) {
        if (request.permission().isEmpty()) {
            return access;
        }
        Policy policy = Policy.of(
                request.permission().get().stream().map(WireRule::toRule).toList());
        List<String> problems = policy.problems(directory, factory.addedTools());
        if (!problems.isEmpty()) {
            throw ApiException.invalid(String.join(" ", problems));
        }
        return access.withRules(policy.rules());
    }

    /** A model that cannot be made is refused now, and not at the first prompt. */
    private void check(SessionRequest request, SessionNote note, SessionAccess access) {
        request.modelName().ifPresent(factory::model);
        if (Json.bytes(List.of(note, rules(access))).length > MAX_METADATA_BYTES) {
            throw ApiException.invalid(
                    "A session's metadata and rules may take %s KB at most".formatted(MAX_METADATA_BYTES >> 10));
        }
    }

    private static List<WireRule> rules(SessionAccess access) {
        return access.rules().stream().map(WireRule::of).toList();
    }

    private JsonNode fork(Call call) throws IOException {
        Session source = session(call);
        long count = call.body(Fork.class).messageCount().orElse(source.messageCount());
        return announce(
                sessions.saved.fork(source.id(), Call.inRange("messageCount", count, 0, source.messageCount())));
    }

    /** Changes in a folder that is not in this server's workspaces are neither shown nor undone. */
    private Optional<Changes> changes(Call call) {
        Optional<Changes> changes = sessions.saved.changes(call.path("id"));
        changes.ifPresent(found -> sessions.workspaces.folder(found.directory().toString()));
        return changes;
    }

    private Object undo(Call call) {
        call.requireEmptyBody();
        try {
            return Map.of("restored", changes(call).isEmpty() ? List.of() : sessions.saved.undo(call.path("id")));
        } catch (UndoException e) {
            throw new ApiException(ErrorCode.UNDO_CONFLICT, e.getMessage());
        }
    }

    private JsonNode announce(Session session) {
        ObjectNode json = shape(session);
        bus.publish(
                EventType.SESSION_CREATED, Subject.session(session.id()), Map.of("projectID", json.path("projectID")));
        return json;
    }

    private List<ObjectNode> list(Call call) {
        long size = call.number("page_size", 1, MAX_PAGE_SIZE).orElse(DEFAULT_PAGE_SIZE);
        long page = call.number("page", 1, Integer.MAX_VALUE).orElse(1L);
        String words = call.query("q").orElse("").toLowerCase(Locale.ROOT);
        boolean archived = call.flag("archived").orElse(false);
        boolean rootsOnly = call.flag("roots").orElse(false);
        Optional<String> source = call.query("source");
        Optional<Path> folder = call.query("workspace").map(sessions.workspaces::folder);
        Predicate<Session> bySession =
                session -> session.title().toLowerCase(Locale.ROOT).contains(words)
                        && (!rootsOnly || session.parentId().isEmpty())
                        && (folder.isEmpty()
                                || sessions.storedDirectory(session).startsWith(folder.get()));
        Predicate<SessionNote> byNote =
                note -> note.archived() == archived && (source.isEmpty() || source.equals(note.sourceKind()));
        List<Session> found = sessions.page(
                bySession.and(session -> byNote.test(sessions.note(session))), (page - 1) * size, (int) size);
        return Json.array(found, this::shape);
    }

    private JsonNode get(Call call) {
        long resumePoint = runs.resumePoint(call.path("id"));
        Session session = session(call);
        return shape(session)
                .put("lastEventID", resumePoint)
                .putPOJO("messages", messages(session, call))
                .putPOJO(
                        "runs", Json.array(RunRecord.list(sessions.store, session.id()), run -> WireRun.of(run, runs)));
    }

    private List<ObjectNode> messages(Session session, Call call) {
        long from = Math.max(
                0,
                session.messageCount() - call.number("tail", 0, Long.MAX_VALUE).orElse(Long.MAX_VALUE));
        return WireMessages.shape(session.id(), sessions.store.read(session.id(), from, Integer.MAX_VALUE));
    }

    private JsonNode patch(Call call) throws IOException {
        Session session = session(call);
        String id = session.id();
        SessionRequest request = call.body(SessionRequest.class);
        Optional<String> title =
                request.title().map(text -> session.withTitle(text).title());
        Optional<String> agent = request.agent().map(name -> agent(sessions.directory(id), name));
        if (request.directory()
                .map(sessions.workspaces::folder)
                .filter(folder -> !folder.equals(sessions.directory(id)))
                .isPresent()) {
            throw ApiException.invalid("A session's directory cannot be changed. Make a new session there.");
        }
        Path directory = sessions.storedDirectory(session);
        // The paths in rules start from the directory, so a session that gains rules is tied to it.
        SessionAccess access = withRules(sessions.access(session).withDirectory(directory), directory, request);
        check(request, sessions.note(session).changedBy(request), access);

        if (request.permission().isPresent()) {
            sessions.store.setAccess(id, access);
        }
        sessions.change(id, note -> note.changedBy(request));
        title.ifPresent(text -> sessions.store.rename(id, text));
        agent.ifPresent(name -> sessions.store.switchAgent(id, name));
        ObjectNode json = shape(session(call));
        bus.publish(EventType.SESSION_UPDATED, Subject.session(id), Map.of("status", json.path("status")));
        return json;
    }

    private Object delete(Call call) throws IOException {
        String id = call.path("id");
        Optional<TrackedRun> active = runs.active(id);
        if (active.isPresent()) {
            active.get().run.cancel();
            return new StillRunning(false, true, "active_run", active.get().toJson());
        }
        List<String> deleted = sessions.delete(id);
        deleted.forEach(each -> bus.publish(EventType.SESSION_DELETED, Subject.session(each), Json.object()));
        return Map.of("deleted", deleted.contains(id));
    }

    private ObjectNode shape(Lineage lineage) {
        return shape(lineage.session()).putPOJO("children", Json.array(lineage.children(), this::shape));
    }

    private ObjectNode shape(Session session) {
        SessionNote note = sessions.note(session);
        String directory = sessions.storedDirectory(session).toString();
        ObjectNode json = Json.object()
                .put("id", session.id())
                .put("title", session.title())
                .put("agent", session.agent())
                .put("status", runs.active(session.id()).isPresent() ? "running" : "idle")
                .put("directory", directory)
                .put("workspaceRoot", directory)
                .put("projectID", directory)
                .put("messageCount", session.messageCount())
                .put("createdAtMs", session.created().toEpochMilli());
        session.parentId().ifPresent(parent -> json.put("parentID", parent));
        json.putObject("time")
                .put("created", session.created().toEpochMilli())
                .put("updated", session.updated().toEpochMilli());
        json.putArray("messages");
        json.putPOJO("permission", rules(sessions.access(session)));
        note.model().ifPresent(model -> json.put("provider", model.provider()));
        return json.setAll(Json.tree(note));
    }
}
