package dev.tandem.core.model;

/** Why a model stopped writing. */
public enum FinishReason {
    /** The answer is complete. It may include tool calls. */
    COMPLETE,
    /** It ran out of room. The answer is cut short, and none of its tool calls may run. */
    TRUNCATED,
    /** It, or the provider's filter, declined. */
    REFUSED
}
