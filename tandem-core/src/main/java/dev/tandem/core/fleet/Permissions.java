package dev.tandem.core.fleet;

/** What an agent may do unasked. A program that cannot ask its host refuses instead. */
public enum Permissions {
    /** Read. Everything else needs approval. This is the default. */
    ASK,
    /** Also change files in its working directory. */
    EDIT,
    /** Anything, with the program's approvals and sandbox turned off. */
    BYPASS
}
