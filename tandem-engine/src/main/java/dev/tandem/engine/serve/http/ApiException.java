package dev.tandem.engine.serve.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A request that cannot be answered. It goes out as {@code {error, code, retryable}}, with any details. */
public final class ApiException extends RuntimeException {
    private static final int MAX_MESSAGE_CHARS = 2000;

    private final ErrorCode code;
    private final ObjectNode body;

    public ApiException(ErrorCode code, @Nullable String message) {
        super(message);
        this.code = code;
        this.body = Json.object()
                .put("error", shortened(Objects.requireNonNullElse(message, code.name())))
                .put("code", code.name())
                .put("retryable", code.isRetryable());
    }

    public static ApiException invalid(@Nullable String message) {
        return new ApiException(ErrorCode.VALIDATION_FAILED, message);
    }

    /** A message may quote the request, and its end often says what is valid. */
    private static String shortened(String message) {
        int half = MAX_MESSAGE_CHARS / 2;
        return message.codePointCount(0, message.length()) <= MAX_MESSAGE_CHARS
                ? message
                : message.substring(0, message.offsetByCodePoints(0, half))
                        + "…"
                        + message.substring(message.offsetByCodePoints(message.length(), -half));
    }

    public ApiException with(ObjectNode details) {
        body.setAll(details);
        return this;
    }

    int status() {
        return code.status;
    }

    ObjectNode body() {
        return body;
    }
}
