package dev.tandem.repograph;

/** Which edges of a node to follow. */
public enum Direction {
    /** Those that lead to it: its callers, importers, subtypes and tests. */
    IN,
    /** Those that leave it: what it defines, imports and uses. */
    OUT,
    BOTH
}
