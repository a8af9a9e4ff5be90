package dev.tandem.core.model;

import java.time.Duration;

/** Hears an answer as it streams. */
public interface ModelListener {
    /** Hears nothing. */
    ModelListener NONE = new ModelListener() {};

    default void onText(String delta) {}

    default void onReasoning(String delta) {}

    /** The request will be sent again after the delay. Whatever was heard of the failed answer is void. */
    default void onRetry(String cause, Duration delay) {}

    /** Something that the user should know though the call goes on, such as a model that will soon be retired. */
    default void onWarning(String message) {}
}
