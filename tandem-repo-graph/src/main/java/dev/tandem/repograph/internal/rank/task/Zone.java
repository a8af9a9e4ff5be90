package dev.tandem.repograph.internal.rank.task;

/** The part of a task in which something stands. */
public enum Zone {
    TITLE,
    PROSE,
    /** Code, logs and stack traces. */
    CODE
}
