package dev.tandem.engine.repo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.repograph.Query;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.repograph.RepoOptions;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
            if (graph.state().commit().isEmpty() && Files.exists(root.resolve(".git"))) {
                note("git gives no commit here, so there is no history to rank by; git log says why.");
            }
            print(graph, out);
        }
    }

    @Override
    List<String> paths() {
        return List.of(scope);
    }

    final <Q extends Query<Q>> Q bounded(Q query) {
        return (limit == null ? query : query.limit(limit)).scope(scope);
    }

    final ObjectNode bounded(ObjectNode arguments) {
        return arguments.put("limit", limit).put("path_scope", scope);
    }
}
