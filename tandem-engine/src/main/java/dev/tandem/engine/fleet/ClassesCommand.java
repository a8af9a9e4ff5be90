package dev.tandem.engine.fleet;

import dev.tandem.core.agent.AgentClasses;
import dev.tandem.core.agent.Problem;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "classes", description = "Lists the classes. Exits with 1 if a class's file cannot be loaded.")
final class ClassesCommand extends Subcommand {
    @Option(names = "--cwd", paramLabel = "DIR", description = "The workspace. Default: the current directory.")
    private Path directory = Path.of("");

    @Override
    public Integer call() {
        AgentClasses classes = AgentClasses.load(directory);
        print(classes.list().stream()
                .map(each -> List.of(each.name(), each.color(), each.icon() + " " + each.description()))
                .toList());
        classes.problems().forEach(problem -> note(problem.toString()));
        return classes.problems().stream().anyMatch(Problem::isError) ? 1 : 0;
    }
}
