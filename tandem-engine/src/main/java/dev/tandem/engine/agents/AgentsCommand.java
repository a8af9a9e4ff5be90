package dev.tandem.engine.agents;

import dev.tandem.core.agent.Agent;
import dev.tandem.core.agent.Agents;
import dev.tandem.core.agent.Problem;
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
    private record Listing(List<AgentRow> agents, List<ProblemRow> problems, List<SkillRow> skills) {}

    private record AgentRow(
            String name,
            String mode,
            @Nullable List<String> tools,
            String source,
            String description,
            List<String> permissions) {}

    private record ProblemRow(String file, int line, String message, String severity) {}

    private record SkillRow(String name, String source, String description) {}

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

    private static Listing json(Agents agents, Skills skills, List<Problem> problems) {
        return new Listing(
                agents.list().stream().map(AgentsCommand::row).toList(),
                problems.stream()
                        .map(it ->
                                new ProblemRow(it.file(), it.line(), it.message(), it.isError() ? "error" : "warning"))
                        .toList(),
                skills.list().stream()
                        .map(it -> new SkillRow(it.name(), it.source(), it.description()))
                        .toList());
    }

    private static AgentRow row(Agent agent) {
        List<String> rules = agent.permissions().stream().map(Object::toString).toList();
        return new AgentRow(
                agent.name(), mode(agent), agent.tools().orElse(null), agent.source(), agent.description(), rules);
    }
}
