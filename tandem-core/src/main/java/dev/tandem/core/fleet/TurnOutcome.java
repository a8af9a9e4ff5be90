package dev.tandem.core.fleet;

/** How a turn ended. Every message gets exactly one. */
public enum TurnOutcome {
    COMPLETED,
    /** The program ended the turn, but a tool was refused or the answer is unfinished. */
    BLOCKED,
    FAILED,
    /** Cut short on request. */
    INTERRUPTED,
    /** Taken from the queue before it began. */
    CANCELLED
}
