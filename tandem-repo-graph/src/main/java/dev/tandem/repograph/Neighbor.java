package dev.tandem.repograph;

import java.util.List;

/** A file or symbol that edges lead to from a starting node. */
public interface Neighbor {
    /** A path, a qualified name, a key or a heading. */
    String node();

    /** The last edge on the way to it. */
    Edge edge();

    /** The other lines of the edge's file that lead to it in the same way, in order. They may be less sure than the edge. */
    List<Integer> otherLines();

    /** How many edges away it is. */
    int depth();

    String reason();
}
