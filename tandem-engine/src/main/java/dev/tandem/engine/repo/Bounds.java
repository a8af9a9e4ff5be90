package dev.tandem.engine.repo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.repograph.Query;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that every query has. */
final class Bounds {
    @Option(names = "--limit", paramLabel = "N", description = "The most items in each list.")
    private @Nullable Integer limit;

    @Option(names = "--scope", paramLabel = "PATH", description = "Keep to this folder or file.")
    private String scope = ".";

    <Q extends Query<Q>> Q apply(Q query) {
        return (limit == null ? query : query.limit(limit)).scope(scope);
    }

    String scope() {
        return scope;
    }

    ObjectNode apply(ObjectNode arguments) {
        return arguments.put("limit", limit).put("path_scope", scope);
    }
}
