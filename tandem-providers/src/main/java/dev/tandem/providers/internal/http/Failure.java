package dev.tandem.providers.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.core.internal.text.LenientJson;
import dev.tandem.core.model.ModelException.Kind;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;

/** Why one attempt failed, and whether the same request is worth sending again. */
public final class Failure extends Exception {
    /** Servers and gateways each have their own words for a request that is too large, and their own status. */
    private static final Pattern OVERFLOW = Pattern.compile(
            "context[_ ](length|window|size)[_ ]exceeded|request_too_large|(prompt|input) (is )?too (long|large)"
                    + "|exceed.{0,60}(context|token limit|maximum (allowed )?(number of |input |prompt )(tokens|length))"
                    + "|maximum (context|prompt) length|longer than the .{0,30}(context|model) length",
            Pattern.CASE_INSENSITIVE);

    /** Errors that waiting does not mend, though they may come with status 429 or none. */
    private static final Pattern LASTING =
            Pattern.compile("insufficient_quota|invalid_request|invalid_prompt|billing|not_found");

    private static final int MAX_MESSAGE_CHARS = 1000;

    private final Kind kind;
    private final boolean retryable;
    private final Optional<Duration> retryAfter;

    private Failure(Kind kind, String message, boolean retryable, Optional<Duration> retryAfter) {
        super(message, null, false, false);
        this.kind = kind;
        this.retryable = retryable;
        this.retryAfter = retryAfter;
    }

    static Failure broken(String message) {
        return new Failure(Kind.UNAVAILABLE, message, true, Optional.empty());
    }

    static Failure rejected(String message) {
        return new Failure(Kind.REJECTED, message, false, Optional.empty());
    }

    /** An error that came after HTTP 200. */
    public static Failure inStream(JsonNode error) {
        String message = describe(error);
        Kind kind = kindOf(error.path("code").asInt(500), message);
        return new Failure(kind, message, kind == Kind.UNAVAILABLE, Optional.empty());
    }

    /** {@code body} must be redacted already: half a key could not be found in its excerpt. */
    static Failure ofStatus(int status, HttpHeaders headers, String body) {
        JsonNode json = LenientJson.parse(body);
        String message = json.isObject() ? describe(json.has("error") ? json.path("error") : json) : excerpt(body);
        Kind kind = kindOf(status, message);
        boolean retryable = kind != Kind.OVERFLOW
                && headers.firstValue("x-should-retry")
                        .map(Boolean::parseBoolean)
                        .orElse(kind == Kind.UNAVAILABLE);
        return new Failure(kind, "HTTP " + status + ": " + message, retryable, Backoff.asked(headers));
    }

    /** Whether a provider's error says that the request is too large for the model. */
    public static boolean isOverflow(String message) {
        return OVERFLOW.matcher(message).find();
    }

    private static Kind kindOf(int status, String message) {
        if (status == 401 || status == 403) {
            return Kind.AUTHENTICATION;
        }
        if (status == 413 || (status != 429 && isOverflow(message))) {
            return Kind.OVERFLOW;
        }
        boolean passing = status == 408 || status == 409 || status == 429 || status >= 500;
        return passing && !LASTING.matcher(message).find() ? Kind.UNAVAILABLE : Kind.REJECTED;
    }

    private static String describe(JsonNode error) {
        String message = error.isTextual() ? error.textValue() : LenientJson.text(error, "message");
        String code = LenientJson.text(error, LenientJson.text(error, "code").isEmpty() ? "type" : "code");
        // OpenRouter keeps the words of the provider behind it here.
        String inner = LenientJson.text(error.path("metadata"), "raw");
        return excerpt(message.isEmpty() ? error.toString() : message + " " + inner)
                + (code.isEmpty() ? "" : " (" + code + ")");
    }

    static String excerpt(String text) {
        int characters = Math.min(MAX_MESSAGE_CHARS, text.codePointCount(0, text.length()));
        return text.substring(0, text.offsetByCodePoints(0, characters)).strip();
    }

    /** Whether the server has no such route or model. */
    boolean isNotFound() {
        return String.valueOf(getMessage()).startsWith("HTTP 404");
    }

    Kind kind() {
        return kind;
    }

    boolean isRetryable() {
        return retryable;
    }

    Optional<Duration> retryAfter() {
        return retryAfter;
    }
}
