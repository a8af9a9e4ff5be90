package dev.tandem.core.agent;

/** Where an agent may be used. */
public enum AgentMode {
    /** Leads a session. */
    PRIMARY,
    /** Is started by another agent, and cannot lead a session. */
    SUBAGENT,
    /** Either. */
    ALL
}
