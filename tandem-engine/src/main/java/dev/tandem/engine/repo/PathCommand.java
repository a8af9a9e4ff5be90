package dev.tandem.engine.repo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.repograph.PathQuery;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.RepoGraph;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "path", description = "Finds the shortest chains of calls from one symbol or file to another.")
public final class PathCommand extends QueryCommand {
    @Parameters(index = "0", paramLabel = "FROM", description = "A name, Type.member, path:name or a file.")
    private String from = "";

    @Parameters(index = "1", paramLabel = "TO", description = "The same.")
    private String to = "";

    @Option(
            names = "--relation",
            paramLabel = "RELATION",
            converter = RelationName.class,
            description = "The edges to follow: one of ${COMPLETION-CANDIDATES} (default: ${DEFAULT-VALUE}).")
    private Relation relation = Relation.CALLS;

    @Override
    String answer(RepoGraph graph, int budgetChars) {
        return graph.path(bounded(PathQuery.of(from, to).relation(relation))).toText(budgetChars);
    }

    @Override
    String asTool(ObjectNode arguments) {
        bounded(arguments).put("from", from).put("to", to).put("relation", relation.name());
        return "repo.path";
    }
}
