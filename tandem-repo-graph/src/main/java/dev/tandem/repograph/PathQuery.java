package dev.tandem.repograph;

import java.util.Objects;

/**
 * Two symbols or files to connect. A symbol is written as for {@link SourceQuery}; a type or a file stands for all that
 * it defines. The limit is 3 chains unless set.
 */
public final class PathQuery extends Query<PathQuery> {
    final String from;
    final String to;
    Relation relation = Relation.CALLS;

    private PathQuery(String from, String to) {
        super(3);
        this.from = from;
        this.to = to;
    }

    public static PathQuery of(String from, String to) {
        return new PathQuery(notBlank("path's start", from), notBlank("path's end", to));
    }

    /** The edges to follow; calls unless set. */
    public PathQuery relation(Relation only) {
        return with(copy -> copy.relation = Objects.requireNonNull(only, "relation"));
    }

    @Override
    PathQuery copy() {
        PathQuery copy = new PathQuery(from, to);
        copy.relation = relation;
        return copy;
    }
}
