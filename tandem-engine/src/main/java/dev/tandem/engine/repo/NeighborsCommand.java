package dev.tandem.engine.repo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.repograph.Direction;
import dev.tandem.repograph.Neighbor;
import dev.tandem.repograph.NeighborQuery;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.RepoGraph;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "neighbors", description = "Lists what a file or symbol uses, and what uses it.")
public final class NeighborsCommand extends RepoCommand {
    @Parameters(paramLabel = "NODE", description = "A path, a name, or Type.member.")
    private String node = "";

    @Option(names = "--relation", paramLabel = "RELATION", description = "One of ${COMPLETION-CANDIDATES}.")
    private @Nullable Relation relation;

    @Option(
            names = "--direction",
            paramLabel = "WAY",
            description = "One of ${COMPLETION-CANDIDATES} (default: ${DEFAULT-VALUE}).")
    private Direction direction = Direction.BOTH;

    @Option(names = "--depth", paramLabel = "N", description = "How many edges to follow, from 1 (the default) to 4.")
    private int depth = 1;

    @Mixin
    private Bounds bounds = new Bounds();

    @Override
    List<String> paths() {
        return List.of(bounds.scope());
    }

    @Override
    void print(RepoGraph graph, PrintWriter out) {
        NeighborQuery query =
                bounds.apply(NeighborQuery.of(node).direction(direction).depth(depth));
        printAll(graph.neighbors(relation == null ? query : query.relation(relation)), NeighborsCommand::line, out);
    }

    private static String line(Neighbor neighbor) {
        return "%s%s:%s  %s"
                .formatted(
                        "  ".repeat(neighbor.depth() - 1),
                        neighbor.edge().source(),
                        neighbor.edge().line(),
                        neighbor.reason());
    }

    @Override
    String asTool(ObjectNode arguments) {
        bounds.apply(arguments)
                .put("node_or_path", node)
                .put("relation", relation == null ? "" : relation.name())
                .put("direction", direction.name())
                .put("depth", depth);
        return "repo.neighbors";
    }
}
