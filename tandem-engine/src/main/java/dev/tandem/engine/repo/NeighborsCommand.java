package dev.tandem.engine.repo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.engine.support.PositiveInt;
import dev.tandem.repograph.Direction;
import dev.tandem.repograph.NeighborQuery;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.RepoGraph;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "neighbors", description = "Lists what a file or symbol uses, and what uses it.")
public final class NeighborsCommand extends QueryCommand {
    @Parameters(paramLabel = "NODE", description = "A path, a name, or Type.member.")
    private String node = "";

    @Option(
            names = "--relation",
            paramLabel = "RELATION",
            converter = RelationName.class,
            description = "One of ${COMPLETION-CANDIDATES}.")
    private @Nullable Relation relation;

    @Option(
            names = "--direction",
            paramLabel = "WAY",
            description = "One of ${COMPLETION-CANDIDATES} (default: ${DEFAULT-VALUE}).")
    private Direction direction = Direction.BOTH;

    @Option(
            names = "--depth",
            paramLabel = "N",
            converter = PositiveInt.class,
            description = "How many edges to follow, from 1 (the default) to 4.")
    private int depth = 1;

    @Override
    void prepare() {
        NeighborQuery unused = query();
    }

    private NeighborQuery query() {
        NeighborQuery query =
                bounded(NeighborQuery.of(node).direction(direction).depth(depth));
        return relation == null ? query : query.relation(relation);
    }

    @Override
    String answer(RepoGraph graph, int budgetChars) {
        return graph.neighbors(query()).toText(budgetChars);
    }

    @Override
    String asTool(ObjectNode arguments) {
        bounded(arguments)
                .put("node_or_path", node)
                .put("relation", relation == null ? "" : relation.name())
                .put("direction", direction.name())
                .put("depth", depth);
        return "repo.neighbors";
    }
}
