package dev.tandem.engine.repo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.engine.support.Terminal;
import dev.tandem.repograph.Query;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.repograph.RepoOptions;
import dev.tandem.repograph.Results;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command whose answer is lists, which a limit and a scope bound. */
abstract class QueryCommand extends RepoCommand {
    @Option(names = "--limit", paramLabel = "N", description = "The most items in each list.")
    private @Nullable Integer limit;

    @Option(names = "--scope", paramLabel = "PATH", description = "Keep to this folder or file.")
    private String scope = ".";

    abstract void print(RepoGraph graph, PrintWriter out);

    @Override
    final void print(Path root, RepoOptions options, PrintWriter out) {
        try (RepoGraph graph = RepoGraph.open(root, options.pinned())) {
            print(graph, out);
        }
    }

    final <Q extends Query<Q>> Q bounded(Q query) {
        return (limit == null ? query : query.limit(limit)).scope(scope);
    }

    final ObjectNode bounded(ObjectNode arguments) {
        return arguments.put("limit", limit).put("path_scope", scope);
    }

    /** Prints the items, and the gaps as notes. */
    final <T> void printAnswer(Results<T> results, Function<T, String> line, PrintWriter out) {
        printAll(results, line, out);
        results.gaps().forEach(this::note);
    }

    static <T> void printAll(Results<T> results, Function<T, String> line, PrintWriter out) {
        results.items().forEach(item -> out.println(Terminal.inert(line.apply(item))));
        if (results.items().isEmpty()) {
            out.println("None.");
        }
        if (results.omitted() > 0) {
            out.println("... and " + results.omitted() + " more; raise --limit to see them.");
        }
    }
}
