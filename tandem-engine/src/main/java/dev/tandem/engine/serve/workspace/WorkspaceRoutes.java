package dev.tandem.engine.serve.workspace;

import static dev.tandem.engine.serve.http.Route.Method.GET;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.tandem.core.agent.Agent;
import dev.tandem.core.agent.AgentMode;
import dev.tandem.core.agent.Skill;
import dev.tandem.core.agent.Skills;
import dev.tandem.engine.serve.http.Call;
import dev.tandem.engine.serve.http.Json;
import dev.tandem.engine.serve.http.Route;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The routes that list the server's workspaces, its model and a folder's agents. */
public record WorkspaceRoutes(Workspaces workspaces, RuntimeFactory factory) {
    private record Folder(Path root, boolean ready) {}

    private record Server(List<Folder> workspaces, Optional<ModelName> model) {}

    private record AgentView(
            String name,
            String description,
            AgentMode mode,
            boolean hidden,
            @JsonProperty("system_prompt") String systemPrompt,
            List<String> tools,
            List<String> skills) {}

    public List<Route> routes() {
        return List.of(
                Route.json(GET, "/workspace", call -> describe()),
                Route.json(GET, "/agent", this::agents).withQuery("directory"));
    }

    private Server describe() {
        return new Server(
                Json.array(workspaces.graphs(), graph -> new Folder(graph.root(), graph.isReady())),
                factory.defaultModel());
    }

    private List<AgentView> agents(Call call) {
        Path folder = workspaces.folder(call.query("directory").orElse("."));
        List<String> skills = Json.array(Skills.load(folder).list(), Skill::name);
        return Json.array(workspaces.runtime(folder).agents().list(), agent -> shape(agent, skills));
    }

    private static AgentView shape(Agent agent, List<String> skills) {
        List<String> tools = agent.tools().orElse(List.of("*"));
        List<String> allowed = skills.stream().filter(agent::allowsSkill).toList();
        return new AgentView(
                agent.name(), agent.description(), agent.mode(), agent.isHidden(), agent.prompt(), tools, allowed);
    }
}
