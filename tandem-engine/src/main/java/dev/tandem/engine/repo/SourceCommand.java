package dev.tandem.engine.repo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.repograph.SourceQuery;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "source", description = "Shows a symbol's code with line numbers, overloads included.")
public final class SourceCommand extends QueryCommand {
    @Parameters(paramLabel = "SYMBOL", description = "A name, Type.member, path:name or path:line.")
    private String symbol = "";

    @Override
    String answer(RepoGraph graph, int budgetChars) {
        return graph.source(bounded(SourceQuery.of(symbol))).toText(budgetChars);
    }

    @Override
    String asTool(ObjectNode arguments) {
        bounded(arguments).put("symbol", symbol);
        return "repo.source";
    }
}
