package dev.tandem.engine.repo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.engine.support.TextInput;
import dev.tandem.repograph.BundleQuery;
import dev.tandem.repograph.FileLines;
import dev.tandem.repograph.RepoGraph;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "bundle", description = "Says which files, lines and tests to read first for a task.")
public final class BundleCommand extends QueryCommand {
    @Parameters(arity = "1..*", paramLabel = "TASK", description = "The task, or - to read it from standard input.")
    private List<String> words = new ArrayList<>();

    @Option(names = "--require", paramLabel = "FILE", description = "Put this file first.")
    private List<String> required = new ArrayList<>();

    @Option(names = "--changed", paramLabel = "FILE", description = "A file already changed for the task.")
    private List<String> changed = new ArrayList<>();

    @Option(
            names = "--seen",
            paramLabel = "FILE[:LINES]",
            description = "Lines already read, such as a.py:10-24,52. Others are quoted.")
    private List<String> seen = new ArrayList<>();

    private String task = "";

    @Override
    void prepare() throws IOException {
        task = words.equals(List.of("-")) ? TextInput.fromStandardInput() : String.join(" ", words);
        BundleQuery unused = query();
    }

    private BundleQuery query() {
        return bounded(BundleQuery.of(task)
                .budgetChars(budget())
                .requiredFiles(required)
                .changedFiles(changed)
                .seen(seen.stream()
                        .flatMap(lines -> FileLines.parse(lines).stream())
                        .toList()));
    }

    @Override
    String answer(RepoGraph graph, int budgetChars) {
        String markdown = graph.contextBundle(query()).toMarkdown();
        if (markdown.isEmpty()) {
            throw new IllegalArgumentException("Nothing fits in --budget " + budgetChars);
        }
        return markdown;
    }

    @Override
    String asTool(ObjectNode arguments) {
        bounded(arguments).put("task", task);
        required.forEach(arguments.putArray("required_files")::add);
        changed.forEach(arguments.putArray("changed_files")::add);
        seen.forEach(arguments.putArray("seen")::add);
        return "repo.context_bundle";
    }
}
