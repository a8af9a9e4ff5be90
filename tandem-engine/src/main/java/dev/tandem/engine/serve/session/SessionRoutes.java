package dev.tandem.engine.serve.session;

import static dev.tandem.engine.serve.http.Route.Method.DELETE;
import static dev.tandem.engine.serve.http.Route.Method.GET;
import static dev.tandem.engine.serve.http.Route.Method.PATCH;
import static dev.tandem.engine.serve.http.Route.Method.POST;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.agent.Agent;
import dev.tandem.core.agent.Agents;
import dev.tandem.core.message.Message;
import dev.tandem.core.session.Lineage;
import dev.tandem.core.session.NewSession;
import dev.tandem.core.session.Session;
import dev.tandem.engine.serve.event.EventBus;
import dev.tandem.engine.serve.event.EventType;
import dev.tandem.engine.serve.event.Subject;
import dev.tandem.engine.serve.http.ApiException;
import dev.tandem.engine.serve.http.Call;
import dev.tandem.engine.serve.http.Fields;
import dev.tandem.engine.serve.http.Json;
import dev.tandem.engine.serve.http.Route;
import dev.tandem.engine.serve.workspace.Setup;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Making, reading, changing and deleting sessions. */
public record SessionRoutes(Sessions sessions, Runs runs, EventBus bus, Setup setup) {
    private static final long DEFAULT_PAGE_SIZE = 20;
    private static final long MAX_PAGE_SIZE = 1000;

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
                Route.json(
                        GET,
                        "/session/{id}/children",
                        call -> Json.array(sessions.store.children(session(call).id()), this::shape)),
                Route.json(
                        GET, "/session/{id}/lineage", call -> shape(Lineage.around(sessions.store, call.path("id")))));
    }

    private Session session(Call call) {
        return sessions.store.get(call.path("id"));
    }

    private JsonNode create(Call call) throws IOException {
        Fields request = call.body();
        Path directory = sessions.workspaces.folder(
                request.text("directory", "workspace_root").orElse("."));
        SessionNote note = checked(SessionNote.in(directory).changedBy(request));
        Agent agent = sessions.workspaces
                .runtime(directory)
                .agents()
                .primary(request.text("agent").orElse(Agents.DEFAULT));
        NewSession start =
                NewSession.of(agent.name()).withTitle(request.text("title").orElse(""));
        return announce(sessions.create(start, List.of(), note));
    }

    /** A model that cannot be made is refused now, and not at the first prompt. */
    private SessionNote checked(SessionNote note) {
        note.model().ifPresent(setup::model);
        return note;
    }

    private JsonNode fork(Call call) throws IOException {
        Session source = session(call);
        long count =
                call.body().number("messageCount", 0, source.messageCount()).orElse(source.messageCount());
        List<Message> messages =
                sessions.store.messages(source.id(), 0).stream().limit(count).toList();
        NewSession start = NewSession.of(source.agent()).withTitle(source.title());
        return announce(sessions.create(start, messages, sessions.note(source).inherited()));
    }

    private JsonNode announce(Session session) {
        ObjectNode json = shape(session);
        bus.publish(
                EventType.SESSION_CREATED,
                Subject.session(session.id()),
                Json.object().set("projectID", json.path("projectID")));
        return json;
    }

    private JsonNode list(Call call) {
        long size = call.number("page_size", 1, MAX_PAGE_SIZE).orElse(DEFAULT_PAGE_SIZE);
        long page = call.number("page", 1, Integer.MAX_VALUE).orElse(1L);
        String words = call.query("q").orElse("").toLowerCase(Locale.ROOT);
        boolean archived = call.flag("archived").orElse(false);
        boolean rootsOnly = call.flag("roots").orElse(false);
        Optional<String> source = call.query("source");
        Optional<Path> folder = call.query("workspace").map(sessions.workspaces::folder);
        List<Sessions.Noted> found = sessions.all().stream()
                .filter(noted ->
                        noted.session().title().toLowerCase(Locale.ROOT).contains(words))
                .filter(noted -> noted.note().isArchived() == archived)
                .filter(noted -> !rootsOnly || noted.session().parentId().isEmpty())
                .filter(noted -> source.isEmpty() || source.equals(noted.note().sourceKind()))
                .filter(noted ->
                        folder.isEmpty() || Path.of(noted.note().directory()).startsWith(folder.get()))
                .skip((page - 1) * size)
                .limit(size)
                .toList();
        return Json.array(found, noted -> shape(noted.session(), noted.note()));
    }

    private JsonNode get(Call call) {
        long resumePoint = runs.resumePoint(call.path("id"));
        Session session = session(call);
        return shape(session).put("lastEventID", resumePoint).set("messages", messages(session, call));
    }

    private JsonNode messages(Session session, Call call) {
        long from = Math.max(
                0,
                session.messageCount() - call.number("tail", 0, Long.MAX_VALUE).orElse(Long.MAX_VALUE));
        return Messages.shape(session.id(), sessions.store.read(session.id(), from, Integer.MAX_VALUE));
    }

    private JsonNode patch(Call call) throws IOException {
        Session session = session(call);
        Fields request = call.body();
        Optional<String> title =
                request.anyText("title").map(text -> session.withTitle(text).title());
        checked(SessionNote.in(sessions.workspaces.first()).changedBy(request));
        Optional<Agent> agent = request.text("agent")
                .map(name -> sessions.workspaces
                        .runtime(sessions.directory(session.id()))
                        .agents()
                        .primary(name));
        if (request.text("directory", "workspace_root")
                .map(sessions.workspaces::folder)
                .filter(folder -> !folder.equals(sessions.directory(session.id())))
                .isPresent()) {
            throw ApiException.invalid("A session's directory cannot be changed. Make a new session there.");
        }
        sessions.change(session.id(), note -> note.changedBy(request));
        title.ifPresent(text -> sessions.store.rename(session.id(), text));
        agent.ifPresent(chosen -> sessions.store.switchAgent(session.id(), chosen.name()));
        ObjectNode json = shape(session(call));
        bus.publish(
                EventType.SESSION_UPDATED,
                Subject.session(session.id()),
                Json.object().set("status", json.path("status")));
        return json;
    }

    private JsonNode delete(Call call) throws IOException {
        String id = call.path("id");
        Optional<TrackedRun> active = runs.active(id);
        if (active.isPresent()) {
            active.get().run.cancel();
            return Json.object()
                    .put("deleted", false)
                    .put("cancelRequested", true)
                    .put("reason", "active_run")
                    .set("activeRun", active.get().toJson());
        }
        boolean deleted = sessions.delete(id);
        if (deleted) {
            bus.publish(EventType.SESSION_DELETED, Subject.session(id), Json.object());
        }
        return Json.object().put("deleted", deleted);
    }

    private ObjectNode shape(Lineage lineage) {
        return shape(lineage.session()).set("children", Json.array(lineage.children(), this::shape));
    }

    private ObjectNode shape(Session session) {
        return shape(session, sessions.note(session));
    }

    private ObjectNode shape(Session session, SessionNote note) {
        ObjectNode json = Json.object()
                .put("id", session.id())
                .put("title", session.title())
                .put("agent", session.agent())
                .put("status", runs.active(session.id()).isPresent() ? "running" : "idle")
                .put("archived", note.isArchived())
                .put("workspaceRoot", note.directory())
                .put("projectID", note.directory())
                .put("messageCount", session.messageCount())
                .put("createdAtMs", session.created().toEpochMilli());
        session.parentId().ifPresent(parent -> json.put("parentID", parent));
        json.putObject("time")
                .put("created", session.created().toEpochMilli())
                .put("updated", session.updated().toEpochMilli());
        json.putArray("messages");
        return json.setAll(note.toJson());
    }
}
