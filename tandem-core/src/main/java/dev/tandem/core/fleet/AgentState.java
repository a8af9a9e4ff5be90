package dev.tandem.core.fleet;

/** Where a CLI agent is in its life. */
public enum AgentState {
    SPAWNING,
    IDLE,
    WORKING,
    ERROR
}
