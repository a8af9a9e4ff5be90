package dev.tandem.engine.serve.fleet;

import static dev.tandem.engine.serve.http.Route.Method.DELETE;
import static dev.tandem.engine.serve.http.Route.Method.GET;
import static dev.tandem.engine.serve.http.Route.Method.POST;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.fleet.AgentEvent;
import dev.tandem.core.fleet.AgentSpec;
import dev.tandem.core.fleet.AgentStatus;
import dev.tandem.core.fleet.CliAgent;
import dev.tandem.core.fleet.Permissions;
import dev.tandem.core.fleet.Turn;
import dev.tandem.core.fleet.Worktree;
import dev.tandem.engine.serve.http.ApiException;
import dev.tandem.engine.serve.http.Call;
import dev.tandem.engine.serve.http.ErrorCode;
import dev.tandem.engine.serve.http.EventSource;
import dev.tandem.engine.serve.http.Frame;
import dev.tandem.engine.serve.http.Json;
import dev.tandem.engine.serve.http.Route;
import dev.tandem.engine.serve.workspace.Workspaces;
import dev.tandem.engine.support.ChangesView;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Coding CLIs as agents. A request chooses a provider; it can name neither a program nor its arguments. */
public record FleetRoutes(FleetHost host, Workspaces workspaces) {
    private static final int PAGE = 256;

    private record Spawn(
            String name,
            String provider,
            String cwd,
            @JsonProperty("class") Optional<String> className,
            Optional<String> model,
            Optional<String> instructions,
            Optional<Permissions> permissions,
            Optional<String> boss,
            Optional<Boolean> worktree) {}

    private record OwnTree(String directory, String branch, String source) {
        static OwnTree of(Worktree worktree) {
            return new OwnTree(
                    worktree.directory().toString(),
                    worktree.branch(),
                    worktree.source().toString());
        }
    }

    private record Send(String text) {}

    private record Answer(boolean allow) {}

    private record Template(String name, String description, String icon, String color) {}

    private record Question(String id, String tool, JsonNode args) {}

    public List<Route> routes() {
        return FleetHost.explained(
                Route.json(POST, "/fleet", call -> spawn(call.body(Spawn.class))),
                Route.json(GET, "/fleet", call -> Json.array(host.agents(), FleetRoutes::shape)),
                Route.json(GET, "/fleet/options", call -> options()),
                Route.json(GET, "/fleet/{id}", call -> shape(agent(call))),
                Route.json(DELETE, "/fleet/{id}", this::delete),
                Route.json(GET, "/fleet/{id}/diff", this::diff),
                Route.json(POST, "/fleet/{id}/send", this::send),
                Route.json(POST, "/fleet/{id}/interrupt", this::interrupt),
                Route.json(POST, "/fleet/{id}/stop", call -> after(call, CliAgent::stop)),
                Route.json(POST, "/fleet/{id}/restart", call -> after(call, CliAgent::restart)),
                Route.json(POST, "/fleet/{id}/approvals/{approvalID}", this::answer),
                Route.of(GET, "/fleet/{id}/events", this::events).withQuery("since_seq", "tail"));
    }

    private CliAgent agent(Call call) {
        return host.agent(call.path("id"));
    }

    private JsonNode after(Call call, Consumer<CliAgent> action) {
        CliAgent agent = agent(call);
        call.requireEmptyBody();
        action.accept(agent);
        return shape(agent);
    }

    private JsonNode spawn(Spawn request) {
        AgentSpec spec = AgentSpec.of(request.name(), request.provider(), workspaces.folder(request.cwd()));
        spec = request.className().map(spec::withClass).orElse(spec);
        spec = request.model().map(spec::withModel).orElse(spec);
        spec = request.instructions().map(spec::withInstructions).orElse(spec);
        spec = request.permissions().map(spec::withPermissions).orElse(spec);
        spec = request.boss().map(id -> host.agent(id).id()).map(spec::withBoss).orElse(spec);
        spec = request.worktree().map(spec::withWorktree).orElse(spec);
        return shape(host.fleet().spawn(spec));
    }

    private Object options() {
        List<Template> classes = Json.array(
                host.fleet().classes().list(), it -> new Template(it.name(), it.description(), it.icon(), it.color()));
        return Map.of("providers", host.providers(), "classes", classes);
    }

    private JsonNode send(Call call) {
        CliAgent agent = agent(call);
        Turn turn = agent.send(call.body(Send.class).text());
        return shape(agent).put("turnID", turn.id());
    }

    private JsonNode interrupt(Call call) {
        CliAgent agent = agent(call);
        call.requireEmptyBody();
        boolean interrupted = agent.interrupt();
        return shape(agent).put("interrupted", interrupted);
    }

    private JsonNode answer(Call call) {
        CliAgent agent = agent(call);
        agent.answer(call.path("approvalID"), call.body(Answer.class).allow());
        return shape(agent);
    }

    private Object delete(Call call) {
        CliAgent agent = agent(call);
        agent.delete();
        ObjectNode json = Json.object().put("deleted", true);
        agent.status()
                .worktree()
                .filter(worktree -> Files.exists(worktree.directory()))
                .ifPresent(kept -> json.putPOJO("keptWorktree", OwnTree.of(kept)));
        return json;
    }

    private ChangesView diff(Call call) {
        Worktree worktree = agent(call)
                .status()
                .worktree()
                .orElseThrow(() -> new ApiException(ErrorCode.FLEET_WRONG_STATE, "The agent has no worktree"));
        return ChangesView.of(Optional.of(worktree.changes()));
    }

    private void events(Call call) throws IOException, InterruptedException {
        CliAgent agent = agent(call);
        long last = agent.events().lastSequence();
        long tail = call.number("tail", 0, Long.MAX_VALUE).orElse(last);
        long after = call.lastEventId().map(id -> Math.min(id, last)).orElse(Math.max(0, last - tail));
        if (call.accepts("application/json") && !call.accepts("text/event-stream")) {
            call.answer(Json.array(agent.events().stream(after).toList(), event -> Json.verbatim(event.toJson())));
        } else {
            call.stream(new AgentFeed(agent, after));
        }
    }

    private static ObjectNode shape(CliAgent agent) {
        AgentStatus status = agent.status();
        AgentSpec spec = status.spec();
        ObjectNode json = Json.object()
                .put("id", status.id())
                .put("name", spec.name())
                .put("state", Json.lowerCase(status.state()))
                .put("provider", spec.provider())
                .put("cwd", spec.directory().toString())
                .put("permissions", Json.lowerCase(spec.permissions()))
                .put("icon", status.icon())
                .put("color", status.color())
                .put("createdAtMs", status.created().toEpochMilli())
                .put("queuedMessages", status.queuedMessages())
                .put("needsRestart", status.needsRestart())
                .put("lastEventID", status.lastSequence());
        spec.className().ifPresent(name -> json.put("class", name));
        spec.model().ifPresent(name -> json.put("model", name));
        spec.bossId().ifPresent(id -> json.put("boss", id));
        status.worktree().ifPresent(own -> json.putPOJO("worktree", OwnTree.of(own)));
        status.sessionId().ifPresent(id -> json.put("sessionID", id));
        status.error().ifPresent(cause -> json.put("error", cause));
        status.cost().ifPresent(cost -> json.put("costUSD", cost));
        status.context().usedTokens().ifPresent(used -> {
            ObjectNode context = json.putObject("context").put("used", used);
            status.context().windowTokens().ifPresent(window -> context.put("window", window));
        });
        List<Question> questions = Json.array(
                status.pendingApprovals(),
                it -> new Question(it.approvalId(), it.tool(), Json.readOrQuote(it.argumentsJson())));
        return json.putPOJO("pendingApprovals", questions);
    }

    /** An agent's stored events, then its new ones, until it is deleted. */
    private final class AgentFeed implements EventSource {
        private final CliAgent agent;
        private long position;
        private boolean ended;

        AgentFeed(CliAgent agent, long after) {
            this.agent = agent;
            this.position = after;
        }

        @Override
        public List<Frame> next(Duration patience) throws InterruptedException {
            List<Frame> frames = new ArrayList<>();
            for (AgentEvent event : agent.events().await(position, PAGE, patience)) {
                frames.add(Frame.of(event.sequence(), Json.verbatim(event.toJson())));
                position = event.sequence();
            }
            ended = frames.isEmpty() && !host.fleet().agents().contains(agent);
            return frames;
        }

        @Override
        public boolean hasEnded() {
            return ended;
        }
    }
}
