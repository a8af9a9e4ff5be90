package dev.tandem.benchmarks.agents;

import dev.tandem.core.agent.Agent;
import dev.tandem.core.agent.Agents;
import dev.tandem.core.agent.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Loads each file of a collection of agents, and checks its tools against a second, much cruder reading. */
@Command(
        name = "benchmarks/run agents",
        mixinStandardHelpOptions = true,
        description = "Counts the agent files that load with their restrictions intact. Exits 1 below 98%%.")
public final class Main implements Callable<Integer> {
    private static final Pattern FRONT_MATTER = Pattern.compile("(?s)\\A---\\R(.*?\\R)---");
    private static final Pattern TOOLS = Pattern.compile("(?ms)^tools:(.*?)(?=^\\w|\\z)");

    /** For each tool that can do harm, the words of which a list must hold one to grant it. */
    private static final Map<String, Pattern> GRANTS = Map.of(
            "write", Pattern.compile("\\b(write|edit|editfiles|createfile)\\b"),
            "edit", Pattern.compile("\\b(edit|editfiles|multiedit|apply_patch|str_replace)\\b"),
            "bash",
                    Pattern.compile(
                            "\\b(bash|shell|terminal|execute|runcommands|runinterminal|run_in_terminal|terminalcommand)\\b"),
            "task", Pattern.compile("\\b(task|agent|runsubagent)\\b"));

    @Parameters(
            arity = "1..*",
            paramLabel = "FOLDER",
            description = "A collection. If it has folders named agents, only their files count.")
    private List<Path> collections = List.of();

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main()).execute(args));
    }

    @Override
    public Integer call() throws IOException {
        boolean met = true;
        for (Path collection : collections) {
            List<Path> files = files(collection);
            int intact = 0;
            int restricted = 0;
            for (Path file : files) {
                Optional<String> list = toolList(Files.readString(file));
                Optional<String> fault = fault(file, list);
                fault.ifPresent(text -> System.out.println("  " + text));
                intact += fault.isEmpty() ? 1 : 0;
                restricted += list.isPresent() ? 1 : 0;
            }
            System.out.printf(
                    "%s: %s of %s load intact; %s list their tools%n", collection, intact, files.size(), restricted);
            met &= !files.isEmpty() && intact >= 0.98 * files.size();
        }
        return met ? 0 : 1;
    }

    private static List<Path> files(Path collection) throws IOException {
        try (Stream<Path> all = Files.walk(collection)) {
            List<Path> files = all.filter(file -> file.toString().endsWith(".md") && !file.endsWith("README.md"))
                    .sorted()
                    .toList();
            List<Path> inAgents = files.stream()
                    .filter(file -> file.resolveSibling("").endsWith("agents"))
                    .toList();
            return inAgents.isEmpty() ? files : inAgents;
        }
    }

    /** The text after {@code tools:}, unless it is absent, blank or holds a bare star. */
    private static Optional<String> toolList(String text) {
        Matcher frontMatter = FRONT_MATTER.matcher(text);
        Matcher tools = TOOLS.matcher(frontMatter.find() ? frontMatter.group(1) : "");
        return Optional.of(tools.find() ? tools.group(1).replaceAll("#.*", "").toLowerCase(Locale.ROOT) : "")
                .filter(list -> !list.isBlank() && !list.matches("(?s).*[\"']\\*[\"'].*"));
    }

    private static Optional<String> fault(Path file, Optional<String> list) {
        Agents agents = Agents.builder().folder(file).build();
        Optional<Agent> agent = agents.list().stream()
                .filter(it -> !it.source().equals("built-in"))
                .findFirst();
        if (agent.isEmpty()) {
            return Optional.of(agents.problems().stream()
                    .filter(Problem::isError)
                    .map(Problem::toString)
                    .findFirst()
                    .orElse(file + ": not loaded"));
        }
        if (list.isPresent() == agent.get().allowsTool("a_tool_that_no_file_names")) {
            return Optional.of(file + ": " + (list.isPresent() ? "lost" : "gained") + " a restriction");
        }
        return list.flatMap(text -> wrongTool(agent.get(), text)).map(tool -> file + ": wrong about " + tool);
    }

    private static Optional<String> wrongTool(Agent agent, String list) {
        Stream<String> gained = GRANTS.keySet().stream()
                .sorted()
                .filter(tool -> agent.allowsTool(tool)
                        && !Objects.requireNonNull(GRANTS.get(tool))
                                .matcher(list)
                                .find());
        List<String> named = List.of(list.split("[\\s,\\[\\]'\"]+"));
        Stream<String> lost = Stream.of("read", "write", "edit", "glob", "grep", "bash")
                .filter(tool -> named.contains(tool) && !agent.allowsTool(tool));
        return Stream.concat(gained, lost).findFirst();
    }
}
