package dev.tandem.engine.serve.http;

/** The {@code code} of an error, with its HTTP status. */
public enum ErrorCode {
    VALIDATION_FAILED(400),
    APPROVAL_REPLY_INVALID(400),
    MODEL_NOT_CONFIGURED(400),
    FLEET_CANNOT_START(400),
    AUTH_REQUIRED(401),
    FOREIGN_HOST(403),
    FOREIGN_ORIGIN(403),
    OUTSIDE_WORKSPACE(403),
    TOOL_DISPATCH_DENIED(403),
    NOT_FOUND(404),
    SESSION_NOT_FOUND(404),
    METHOD_NOT_ALLOWED(405),
    SESSION_RUN_CONFLICT(409),
    NOTHING_TO_RESUME(409),
    TOOL_APPROVAL_REQUIRED(409),
    UNDO_CONFLICT(409),
    FLEET_WRONG_STATE(409),
    BODY_TOO_LARGE(413),
    FLEET_QUEUE_FULL(429),
    TOOL_DISPATCH_FAILED(500),
    INTERNAL_ERROR(500),
    RUN_FAILED(502),
    UNAVAILABLE(503),
    PROMPT_TIMEOUT(504);

    final int status;

    ErrorCode(int status) {
        this.status = status;
    }

    /** Whether the same request may succeed later. */
    boolean isRetryable() {
        return this == SESSION_RUN_CONFLICT || this == FLEET_QUEUE_FULL || this == UNAVAILABLE;
    }
}
