package dev.tandem.repograph;

/** A file or symbol that edges lead to from a starting node. */
public interface Neighbor {
    /** A path, a qualified name, a key or a heading. */
    String node();

    /** The last edge on the way to it. */
    Edge edge();

    /** How many edges away it is. */
    int depth();

    String reason();
}
