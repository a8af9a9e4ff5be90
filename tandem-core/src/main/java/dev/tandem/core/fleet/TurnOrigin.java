package dev.tandem.core.fleet;

/** Who began a turn. */
public enum TurnOrigin {
    /** The host, with {@link CliAgent#send}. */
    HOST,
    /** The agent's boss, with a delegated task. */
    TASK,
    /** The fleet, with the result of a task that this agent delegated. */
    REPORT,
    /** The program itself, as when its background work ends. */
    PROGRAM
}
