package dev.tandem.engine.repo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.SymbolQuery;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "symbol", description = "Finds where a symbol is defined.")
public final class SymbolCommand extends QueryCommand {
    @Parameters(
            paramLabel = "NAME",
            arity = "0..1",
            description =
                    "A name, a part of one, Type.member, a request such as 'GET /owners/7', or @Annotation. Without it, all of one --kind.")
    private String name = "";

    @Option(names = "--kind", paramLabel = "KIND", description = "One of ${COMPLETION-CANDIDATES}.")
    private @Nullable SymbolKind kind;

    @Override
    String answer(RepoGraph graph, int budgetChars) {
        SymbolQuery query = bounded(name.isEmpty() && kind != null ? SymbolQuery.all(kind) : SymbolQuery.of(name));
        return graph.symbol(kind == null ? query : query.kind(kind)).toText(budgetChars);
    }

    @Override
    String asTool(ObjectNode arguments) {
        bounded(arguments).put("query", name).put("kind", kind == null ? "" : kind.name());
        return "repo.symbol";
    }
}
