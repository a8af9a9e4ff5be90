package dev.tandem.engine.serve.workspace;

import static dev.tandem.engine.serve.http.Route.Method.GET;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.agent.Agent;
import dev.tandem.core.agent.Skill;
import dev.tandem.core.agent.Skills;
import dev.tandem.engine.serve.http.Call;
import dev.tandem.engine.serve.http.Json;
import dev.tandem.engine.serve.http.Route;
import java.nio.file.Path;
import java.util.List;

/** What the server has: its folders, its model, and the agents of a folder. */
public record WorkspaceRoutes(Workspaces workspaces, Setup setup) {
    public List<Route> routes() {
        return List.of(
                Route.json(GET, "/workspace", call -> describe()),
                Route.json(GET, "/agent", this::agents).withQuery("directory"));
    }

    private JsonNode describe() {
        ObjectNode json = Json.object();
        json.set(
                "workspaces",
                Json.array(
                        workspaces.graphs(),
                        graph -> Json.object()
                                .put("root", graph.root().toString())
                                .put("ready", graph.isReady())));
        setup.defaultModel().ifPresent(model -> json.set("model", Json.tree(model)));
        return json;
    }

    private JsonNode agents(Call call) {
        Path folder = workspaces.folder(call.query("directory").orElse("."));
        List<Skill> skills = Skills.load(folder).list();
        return Json.array(workspaces.runtime(folder).agents().list(), agent -> shape(agent, skills));
    }

    private static JsonNode shape(Agent agent, List<Skill> skills) {
        ObjectNode json = Json.object()
                .put("name", agent.name())
                .put("description", agent.description())
                .put("mode", Json.lowerCase(agent.mode()))
                .put("hidden", agent.isHidden())
                .put("system_prompt", agent.prompt());
        json.set("tools", Json.texts(agent.tools().orElse(List.of("*"))));
        return json.set(
                "skills",
                Json.texts(skills.stream()
                        .map(Skill::name)
                        .filter(agent::allowsSkill)
                        .toList()));
    }
}
