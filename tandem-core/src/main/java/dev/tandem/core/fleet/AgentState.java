package dev.tandem.core.fleet;

/** Where a CLI agent is in its life. */
public enum AgentState {
    /** Being readied. Messages wait. */
    SPAWNING,
    /** Between turns. Its program may or may not be running. */
    IDLE,
    /** In a turn, which includes waiting for an approval. */
    WORKING,
    /** Its program died or stalled. It waits for the watchdog's next try or, after the last, for the host. */
    ERROR;

    boolean mayBecome(AgentState next) {
        return switch (this) {
            case SPAWNING, ERROR -> next == IDLE;
            case IDLE -> next == WORKING;
            case WORKING -> next == IDLE || next == ERROR;
        };
    }
}
