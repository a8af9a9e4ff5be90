package dev.tandem.repograph.internal.result;

import dev.tandem.repograph.Edge;
import dev.tandem.repograph.Neighbor;
import dev.tandem.repograph.internal.render.EdgeText;
import java.util.List;

public record FoundNeighbor(String node, Edge edge, List<Integer> otherLines, int depth) implements Neighbor {
    @Override
    public String reason() {
        return EdgeText.sentence(edge);
    }
}
