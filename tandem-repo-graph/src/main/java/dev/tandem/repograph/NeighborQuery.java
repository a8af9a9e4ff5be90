package dev.tandem.repograph;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A node whose edges to follow: a path, a name or {@code Type.member}. The limit is 50 unless set. */
public final class NeighborQuery extends Query<NeighborQuery> {
    private static final int MAX_DEPTH = 4;

    final String node;

    @Nullable
    Relation relation;

    Direction direction = Direction.BOTH;
    int depth = 1;

    private NeighborQuery(String node) {
        super(50);
        this.node = node;
    }

    public static NeighborQuery of(String node) {
        return new NeighborQuery(notBlank("node", node));
    }

    public NeighborQuery relation(Relation only) {
        return with(copy -> copy.relation = Objects.requireNonNull(only, "relation"));
    }

    /** Both ways unless set. */
    public NeighborQuery direction(Direction way) {
        return with(copy -> copy.direction = Objects.requireNonNull(way, "direction"));
    }

    /** How many edges to follow, from 1 (the default) to 4. */
    public NeighborQuery depth(int edges) {
        return with(copy -> copy.depth = within("depth", edges, MAX_DEPTH));
    }

    @Override
    NeighborQuery copy() {
        NeighborQuery copy = new NeighborQuery(node);
        copy.relation = relation;
        copy.direction = direction;
        copy.depth = depth;
        return copy;
    }
}
