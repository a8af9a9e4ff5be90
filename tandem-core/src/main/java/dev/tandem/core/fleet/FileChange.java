package dev.tandem.core.fleet;

/** What happened to a file. */
public enum FileChange {
    CREATED,
    MODIFIED,
    DELETED
}
