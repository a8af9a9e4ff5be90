package dev.tandem.repograph;

/** What an edge says of its source and target. Later releases may add more, so give a switch a {@code default}. */
public enum Relation {
    DEFINES,
    IMPORTS,
    /** A config file sets a key. */
    CONFIGURES,
    /** A document has a heading. */
    DOCUMENTS,
    CALLS,
    /** Any other use of a symbol: as a type, a value or an annotation. */
    REFERENCES,
    /** A type extends or implements another, or a method overrides another. */
    EXTENDS,
    /** A test exercises a file or symbol. */
    TESTS
}
