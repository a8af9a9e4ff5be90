package dev.tandem.core.agent;

/** An agent or skill is unknown, could not be loaded, or may not be used that way. The message says which. */
public final class AgentException extends RuntimeException {
    AgentException(String message) {
        super(message);
    }
}
