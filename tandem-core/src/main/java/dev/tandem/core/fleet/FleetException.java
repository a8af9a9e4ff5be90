package dev.tandem.core.fleet;

import java.io.IOException;

/** A request that the fleet could not carry out. A bad argument is an {@link IllegalArgumentException} instead. */
public final class FleetException extends RuntimeException {
    /** Why. More may be added. */
    public enum Reason {
        /** No such agent, snapshot or approval. */
        NOT_FOUND,
        /** The program, its driver or the working directory is missing. */
        CANNOT_START,
        /** The agent's state does not allow it, or the fleet is closed. */
        WRONG_STATE,
        QUEUE_FULL,
        /** Another host has the fleet's folder open. */
        IN_USE,
        /** The fleet's files could not be read or written. */
        STORAGE
    }

    private final Reason reason;

    FleetException(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    FleetException(String action, IOException cause) {
        super("Could not %s: %s".formatted(action, cause), cause);
        this.reason = Reason.STORAGE;
    }

    public Reason reason() {
        return reason;
    }
}
