package dev.tandem.repograph.internal.result;

import dev.tandem.repograph.Edge;
import dev.tandem.repograph.Neighbor;

public record FoundNeighbor(String node, Edge edge, int depth) implements Neighbor {
    @Override
    public String reason() {
        return FoundEdge.describe(edge);
    }
}
