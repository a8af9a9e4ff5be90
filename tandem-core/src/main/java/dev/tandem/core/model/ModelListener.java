package dev.tandem.core.model;

import java.time.Duration;

/** Receives an answer as it streams. */
public interface ModelListener {
    /** Ignores everything. */
    ModelListener NONE = new ModelListener() {};

    default void onText(String delta) {}

    default void onReasoning(String delta) {}

    /**
     * What the provider has counted for the current attempt so far. A run charges the last count of an attempt that is
     * retried, fails or is cancelled.
     */
    default void onUsage(Usage soFar) {}

    /** The request will be sent again after the delay. Discard the text received for the failed attempt. */
    default void onRetry(String cause, Duration delay) {}

    /** Something that the user should know though the call goes on, such as a model that will soon be retired. */
    default void onWarning(String message) {}
}
