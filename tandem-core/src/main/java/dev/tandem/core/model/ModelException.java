package dev.tandem.core.model;

import org.jspecify.annotations.Nullable;

/** A model gave no whole answer. The message names the cause, and holds no credentials. */
public final class ModelException extends RuntimeException {
    /** What went wrong. Later releases may add kinds. */
    public enum Kind {
        /** The request is too large for the model. A smaller one may succeed; the same one never will. */
        OVERFLOW,
        /** The key is wrong, or may not use this model. */
        AUTHENTICATION,
        /** The provider will not serve this request. */
        REJECTED,
        /** The provider could not be reached, was busy, or broke off, and retries did not help. */
        UNAVAILABLE
    }

    private final Kind kind;

    public ModelException(Kind kind, String message) {
        this(kind, message, null);
    }

    public ModelException(Kind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }
}
