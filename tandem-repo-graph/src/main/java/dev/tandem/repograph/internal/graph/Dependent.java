package dev.tandem.repograph.internal.graph;

import dev.tandem.repograph.Edge;
import dev.tandem.repograph.Relation;
import java.util.List;

/**
 * A file that depends on a change.
 *
 * @param chain the edges from the file to the change
 * @param strength higher for a short, sure chain and for many uses
 */
public record Dependent(int file, List<Edge> chain, double strength) {
    /** Whether the chain ends in a use of a changed symbol, rather than in a bare import. */
    public boolean isByUse() {
        return chain.get(chain.size() - 1).relation() != Relation.IMPORTS;
    }
}
