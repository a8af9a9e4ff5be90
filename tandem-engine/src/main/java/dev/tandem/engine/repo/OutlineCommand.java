package dev.tandem.engine.repo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.repograph.OutlineQuery;
import dev.tandem.repograph.RepoGraph;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "outline",
        description = "Lists a file's signatures, or maps a folder's modules, entry points and types.")
public final class OutlineCommand extends QueryCommand {
    @Parameters(arity = "0..1", paramLabel = "PATH", description = "A file or folder; by default the whole repository.")
    private String path = ".";

    @Override
    String answer(RepoGraph graph, int budgetChars) {
        return graph.outline(bounded(OutlineQuery.of(path))).toText(budgetChars);
    }

    @Override
    String asTool(ObjectNode arguments) {
        bounded(arguments).put("path", path);
        return "repo.outline";
    }
}
