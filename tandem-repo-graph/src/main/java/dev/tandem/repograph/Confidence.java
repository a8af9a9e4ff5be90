package dev.tandem.repograph;

/** How far a fact can be trusted, best first. */
public enum Confidence {
    /** Read from the syntax, or proved by the language's rules. */
    EXTRACTED,
    /** A guess with one clear favourite. */
    INFERRED,
    /** One of several equally good candidates. Each has an edge, unless there are more than four. */
    AMBIGUOUS
}
