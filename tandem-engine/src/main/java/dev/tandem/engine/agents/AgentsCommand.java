package dev.tandem.engine.agents;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.agent.Agent;
import dev.tandem.core.agent.Agents;
import dev.tandem.core.agent.Problem;
import dev.tandem.core.agent.Skill;
import dev.tandem.core.agent.Skills;
import dev.tandem.engine.support.Terminal;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code tandem-engine agents}. */
@Command(name = "agents", description = "List the agents and skills, and check their files. Exits 1 if one is broken.")
public final class AgentsCommand implements Callable<Integer> {
    @Option(
            names = "--dir",
            paramLabel = "DIR",
            description = "A workspace, if it holds .tandem; otherwise a folder of agent files, or one such file."
                    + " Default: the workspace in the current folder.")
    private @Nullable Path folder;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() {
        Path root = folder == null ? Path.of("") : folder;
        boolean isWorkspace = folder == null || Files.isDirectory(root.resolve(".tandem"));
        Agents agents =
                isWorkspace ? Agents.load(root) : Agents.builder().folder(root).build();
        Skills skills = isWorkspace ? Skills.load(root) : Skills.none();
        List<Problem> problems = Stream.concat(agents.problems().stream(), skills.problems().stream())
                .toList();

        Terminal terminal = new Terminal(spec);
        if (json) {
            terminal.json(json(agents, skills, problems));
        } else {
            terminal.table(rows(agents, skills));
            problems.forEach(problem -> terminal.complain(problem.toString()));
        }
        return problems.stream().anyMatch(Problem::isError) ? 1 : 0;
    }

    private static String mode(Agent agent) {
        return agent.mode().name().toLowerCase(Locale.ROOT);
    }

    private static List<List<String>> rows(Agents agents, Skills skills) {
        List<List<String>> rows = new ArrayList<>(List.of(List.of("NAME", "MODE", "SOURCE", "TOOLS")));
        for (Agent agent : agents.list()) {
            String tools = agent.tools()
                    .map(names -> names.isEmpty() ? "(none)" : String.join(", ", names))
                    .orElse("(all)");
            rows.add(List.of(agent.name(), mode(agent), near(agent.source()), tools));
        }
        skills.list().forEach(skill -> rows.add(List.of(skill.name(), "(skill)", near(skill.source()), "")));
        return rows;
    }

    /** A path below the current folder, without that folder. */
    private static String near(String source) {
        String here = Path.of("").toAbsolutePath() + File.separator;
        return source.startsWith(here) ? source.substring(here.length()) : source;
    }

    private static ObjectNode json(Agents agents, Skills skills, List<Problem> problems) {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        ArrayNode agentList = json.putArray("agents");
        for (Agent agent : agents.list()) {
            ObjectNode entry = agentList
                    .addObject()
                    .put("name", agent.name())
                    .put("mode", mode(agent))
                    .putNull("tools");
            agent.tools().ifPresent(tools -> tools.forEach(entry.putArray("tools")::add));
            entry.put("source", agent.source()).put("description", agent.description());
            ArrayNode rules = entry.putArray("permissions");
            agent.permissions().forEach(rule -> rules.add(rule.toString()));
        }
        ArrayNode problemList = json.putArray("problems");
        for (Problem problem : problems) {
            problemList
                    .addObject()
                    .put("file", problem.file())
                    .put("line", problem.line())
                    .put("message", problem.message())
                    .put("severity", problem.isError() ? "error" : "warning");
        }
        ArrayNode skillList = json.putArray("skills");
        for (Skill skill : skills.list()) {
            skillList
                    .addObject()
                    .put("name", skill.name())
                    .put("source", skill.source())
                    .put("description", skill.description());
        }
        return json;
    }
}
