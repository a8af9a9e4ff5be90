package dev.tandem.repograph.internal.result;

import dev.tandem.repograph.Edge;
import dev.tandem.repograph.Neighbor;
import dev.tandem.repograph.internal.render.EdgeText;

public record FoundNeighbor(String node, Edge edge, int depth) implements Neighbor {
    @Override
    public String reason() {
        return EdgeText.sentence(edge);
    }
}
