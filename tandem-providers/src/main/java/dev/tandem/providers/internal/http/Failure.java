package dev.tandem.providers.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.core.internal.text.LenientJson;
import dev.tandem.core.model.ModelException;
import dev.tandem.core.model.ModelException.Kind;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Why one attempt failed, and whether the same request is worth sending again. */
public final class Failure extends Exception {
    /** Servers and gateways each have their own words for a request that is too large, and their own status. */
    private static final Pattern OVERFLOW = Pattern.compile(
            "context[_ ](length|window|size)[_ ]exceed|request_too_large|(prompt|input) (is )?too (long|large)"
                    + "|exceed.{0,60}(context|token limit|maximum (allowed )?(number of |input |prompt )(tokens|length))"
                    + "|maximum (context|prompt) length|(longer|greater) than the .{0,30}(context|model) length"
                    + "|token count of \\d+ exceeds|reduce the length of the messages",
            Pattern.CASE_INSENSITIVE);

    /** The ways in which servers state the longest answer that a model can write. */
    private static final Pattern OUTPUT_LIMIT = Pattern.compile(
            "max_?(?:output_?|completion_?)?tokens.{0,80}?"
                    + "(?:at most|less than or equal to|<=|\\[1,|: \\d+ >|limited to)\\W{0,2}(\\d{2,9})\\b",
            Pattern.CASE_INSENSITIVE);

    /** The codes and types of errors that waiting does not fix, though they may come with status 429 or none. */
    private static final Pattern LASTING =
            Pattern.compile("insufficient_quota|invalid_request|invalid_prompt|billing|not_found");

    /** Other libraries' clients begin the message of an HTTP error with its status. */
    private static final Pattern LEADING_STATUS = Pattern.compile("(?:HTTP )?([45]\\d\\d)\\b");

    private static final int MAX_MESSAGE_CHARS = 1000;

    private final Kind kind;
    private final boolean retryable;
    private final Optional<Duration> retryAfter;
    private int contextWindow;
    private @Nullable Throwable origin;

    private Failure(Kind kind, String message, boolean retryable, Optional<Duration> retryAfter) {
        super(message, null, false, false);
        this.kind = kind;
        this.retryable = retryable;
        this.retryAfter = retryAfter;
    }

    /** A fault of the connection or the stream, which may not happen on another attempt. */
    public static Failure broken(String message) {
        return new Failure(Kind.UNAVAILABLE, message, true, Optional.empty());
    }

    static Failure rejected(String message) {
        return new Failure(Kind.REJECTED, message, false, Optional.empty());
    }

    /** An error that came after HTTP 200. */
    public static Failure inStream(JsonNode error) {
        int status =
                code(error).contains("rate_limit") ? 429 : error.path("code").asInt(500);
        return of(status, HttpHeaders.of(Map.of(), (name, value) -> true), error, describe(error));
    }

    /** {@code body} must be redacted already: half a key could not be found in its excerpt. */
    static Failure ofStatus(int status, HttpHeaders headers, String body) {
        JsonNode json = LenientJson.parse(body);
        // Gemini wraps its error in an array.
        json = json.isArray() ? json.path(0) : json;
        JsonNode error = json.has("error") ? json.path("error") : json;
        return of(
                status, headers, error, "HTTP " + status + ": " + (json.isObject() ? describe(error) : excerpt(body)));
    }

    private static Failure of(int status, HttpHeaders headers, JsonNode error, String message) {
        Optional<Duration> wait = Backoff.asked(headers).or(() -> Backoff.stated(message));
        // Gateways pass OpenAI's code on inside their own message.
        boolean lasting = LASTING.matcher(code(error)).find() || message.contains("insufficient_quota");
        Kind kind = kindOf(status, message, lasting && wait.isEmpty());
        boolean retryable = kind != Kind.OVERFLOW
                && headers.firstValue("x-should-retry")
                        .map(Boolean::parseBoolean)
                        .orElse(kind == Kind.UNAVAILABLE);
        Failure failure = new Failure(kind, message, retryable, wait);
        failure.contextWindow = error.path("n_ctx").asInt();
        return failure;
    }

    /** The exception for whatever another library's client threw. */
    public static ModelException ofClient(RuntimeException thrown, Redactor redactor) {
        String message = String.valueOf(thrown.getMessage());
        Matcher status = LEADING_STATUS.matcher(message);
        Kind kind = kindOf(
                status.lookingAt() ? Integer.parseInt(status.group(1)) : 500,
                message,
                message.contains("insufficient_quota"));
        Failure failure;
        if (thrown instanceof ModelException known) {
            failure = new Failure(kind == Kind.OVERFLOW ? kind : known.kind(), message, false, Optional.empty());
            failure.contextWindow = known.contextWindow().orElse(0);
        } else {
            failure = new Failure(kind, thrown.toString(), false, Optional.empty());
        }
        String advice = failure.kind == Kind.AUTHENTICATION ? "; check the key that the client was given" : "";
        return failure.causedBy(thrown).toException(redactor.error(failure.getMessage() + advice), redactor);
    }

    Failure causedBy(Throwable cause) {
        origin = cause;
        return this;
    }

    /** Whether a provider's error says that the request is too large for the model. */
    private static boolean isOverflow(String message) {
        return OVERFLOW.matcher(message).find()
                && !OUTPUT_LIMIT.matcher(message).find();
    }

    private static Kind kindOf(int status, String message, boolean lasting) {
        if (status == 401 || status == 403) {
            return Kind.AUTHENTICATION;
        }
        if (status == 413 || (status != 429 && isOverflow(message))) {
            return Kind.OVERFLOW;
        }
        boolean passing = status == 408 || status == 409 || status == 429 || status >= 500;
        return passing && !lasting ? Kind.UNAVAILABLE : Kind.REJECTED;
    }

    /** The exception to throw, with any limit or parameter that the error names. */
    ModelException toException(String message, Redactor redactor) {
        Matcher limit = OUTPUT_LIMIT.matcher(message);
        ModelException exception;
        if (kind == Kind.OVERFLOW) {
            exception = ModelException.overflow(message, contextWindow);
        } else if (kind == Kind.REJECTED && limit.find()) {
            exception = ModelException.outputLimit(message, Integer.parseInt(limit.group(1)));
        } else if (kind == Kind.REJECTED && message.toLowerCase(Locale.ROOT).contains("temperature")) {
            exception = ModelException.refused(message, ModelException.Parameter.TEMPERATURE);
        } else {
            exception = new ModelException(kind, message);
        }
        if (origin != null) {
            exception.initCause(redactor.cause(origin));
        }
        return exception;
    }

    private static String code(JsonNode error) {
        return LenientJson.text(error, LenientJson.text(error, "code").isEmpty() ? "type" : "code");
    }

    private static String describe(JsonNode error) {
        String message = error.isTextual() ? error.textValue() : LenientJson.text(error, "message");
        String code = code(error);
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
