package dev.tandem.core.run;

/** Why a run ended. Only {@link #COMPLETED} is success. Later releases may add reasons. */
public enum StopReason {
    /** The model gave its final answer. */
    COMPLETED,
    CANCELLED,
    STEP_LIMIT,
    TIME_LIMIT,
    TOKEN_LIMIT,
    /** The model kept making the same calls with the same results, though it was told so. */
    REPEATED_CALLS,
    /** The answer was cut short by the limit on output. None of its tool calls ran. */
    TRUNCATED,
    /** The model, or the provider's filter, declined. */
    REFUSED,
    /** No answer fitted the record or the schema that the host asked for, though the model was told why. */
    INVALID_ANSWER,
    /** The request does not fit the model's window, however much history is left out. */
    CONTEXT_OVERFLOW,
    MODEL_ERROR,
    /** The session could not be read or written, or its lease was lost. */
    STORAGE_ERROR,
    /** Something else threw, such as the host's own window. */
    INTERNAL_ERROR
}
