package dev.tandem.engine.repo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.engine.support.PositiveInt;
import dev.tandem.engine.support.Terminal;
import dev.tandem.repograph.Query;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.repograph.RepoOptions;
import java.io.PrintWriter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command whose answer is lists, which a limit, a scope and a budget bound. */
abstract class QueryCommand extends RepoCommand {
    @Option(
            names = "--limit",
            paramLabel = "N",
            converter = PositiveInt.class,
            description = "The most items in each list.")
    private @Nullable Integer limit;

    @Option(names = "--scope", paramLabel = "PATH", description = "Keep to this folder or file.")
    private String scope = ".";

    @Option(
            names = {"--budget", "--budget-chars"},
            paramLabel = "CHARS",
            converter = PositiveInt.class,
            description = "The most characters to print (default: ${DEFAULT-VALUE}).")
    private int budget = 6000;

    /** The answer for people, of at most {@code budgetChars}. */
    abstract String answer(RepoGraph graph, int budgetChars);

    final int budget() {
        return budget;
    }

    @Override
    final void print(Path root, RepoOptions options, PrintWriter out) {
        try (RepoGraph graph = RepoGraph.open(root, options.pinned())) {
            out.println(Terminal.inert(answer(graph, budget)).stripTrailing());
        }
    }

    final <Q extends Query<Q>> Q bounded(Q query) {
        return (limit == null ? query : query.limit(limit)).scope(scope);
    }

    final ObjectNode bounded(ObjectNode arguments) {
        return arguments.put("limit", limit).put("budget_chars", budget).put("path_scope", scope);
    }
}
