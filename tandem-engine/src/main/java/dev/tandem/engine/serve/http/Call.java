package dev.tandem.engine.serve.http;

import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** One request, and the means to answer it. */
public final class Call {
    private static final int MAX_BODY_BYTES = 8 << 20;
    private static final long MAX_DISCARDED_BYTES = 8L * MAX_BODY_BYTES;

    private record NoFields() {}

    private final Context context;
    private final EventStreams streams;

    Call(Context context, EventStreams streams) {
        this.context = context;
        this.streams = streams;
    }

    public String path(String name) {
        return context.pathParam(name);
    }

    /** Refuses a parameter that is unknown or repeated, since a filter would be dropped. */
    void checkQuery(List<String> known) {
        context.queryParamMap().forEach((name, values) -> {
            if (name.isEmpty() || name.startsWith("__")) {
                return;
            }
            if (!known.contains(name)) {
                throw ApiException.invalid("Unknown query parameter " + name + Json.expected(known));
            }
            if (values.size() > 1) {
                throw ApiException.invalid("The query parameter %s is given more than once".formatted(name));
            }
        });
    }

    public Optional<String> query(String name) {
        return Optional.ofNullable(context.queryParam(name)).filter(value -> !value.isBlank());
    }

    public Optional<Long> number(String name, long least, long most) {
        return query(name).map(text -> wholeNumber(name, text, least, most));
    }

    /** Returns the value of a request's field, or refuses it if it is out of range. */
    public static long inRange(String name, long value, long least, long most) {
        return wholeNumber(name, Long.toString(value), least, most);
    }

    private static long wholeNumber(String name, String text, long least, long most) {
        if (text.matches("\\d{1,18}") && Long.parseLong(text) >= least && Long.parseLong(text) <= most) {
            return Long.parseLong(text);
        }
        String range = most == Long.MAX_VALUE ? "from " + least : "from %s to %s".formatted(least, most);
        throw ApiException.invalid("%s must be a whole number %s, not '%s'".formatted(name, range, text));
    }

    public Optional<Boolean> flag(String name) {
        return query(name).map(text -> switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default -> throw ApiException.invalid("%s must be true or false, not '%s'".formatted(name, text));
        });
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(context.header(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    public boolean accepts(String mediaType) {
        return header("Accept").orElse("").toLowerCase(Locale.ROOT).contains(mediaType);
    }

    /** The last event that the client has. A browser that reconnects sends the header with its first address. */
    public Optional<Long> lastEventId() {
        return header("Last-Event-ID")
                .map(text -> wholeNumber("Last-Event-ID", text, 0, Long.MAX_VALUE))
                .or(() -> number("since_seq", 0, Long.MAX_VALUE));
    }

    /** Binds the body to a record, by the rules of {@link RequestBinder}. The body can be read once. */
    public <T extends Record> T body(Class<T> type) {
        return RequestBinder.bind(readBody(), type);
    }

    /** Refuses a body that holds any field. */
    public void requireEmptyBody() {
        body(NoFields.class);
    }

    /** An empty body is an empty object. */
    private JsonNode readBody() {
        if (context.req().getContentLengthLong() > MAX_BODY_BYTES) {
            throw tooLarge();
        }
        byte[] bytes;
        try {
            bytes = context.req().getInputStream().readNBytes(MAX_BODY_BYTES + 1);
        } catch (IOException e) {
            throw ApiException.invalid("The body broke off: " + e.getMessage());
        }
        if (bytes.length > MAX_BODY_BYTES) {
            throw tooLarge();
        }
        JsonNode json = Json.readRequest(bytes);
        return json.isMissingNode() ? Json.object() : json;
    }

    /** Closing a connection on which data still arrives resets it, and the client would never read its answer. */
    void discardBody() throws IOException {
        InputStream body = context.req().getInputStream();
        for (long left = MAX_DISCARDED_BYTES, skipped = 1; left > 0 && skipped > 0; left -= skipped) {
            skipped = body.skip(left);
        }
    }

    private static ApiException tooLarge() {
        return new ApiException(
                ErrorCode.BODY_TOO_LARGE, "The body is larger than the limit of %s MB".formatted(MAX_BODY_BYTES >> 20));
    }

    public Call withHeader(String name, String value) {
        context.header(name, value);
        return this;
    }

    public Call withStatus(int status) {
        context.status(status);
        return this;
    }

    public void answer(Object json) throws IOException {
        answer("application/json", Json.bytes(json));
    }

    public void answer(String mediaType, byte[] bytes) throws IOException {
        context.contentType(mediaType).res().setContentLength(bytes.length);
        context.res().getOutputStream().write(bytes);
        context.res().flushBuffer();
    }

    /** Answers with server-sent events, until the source ends, the reader goes or stalls, or the server stops. */
    public void stream(EventSource source) throws InterruptedException {
        streams.serve(context.res(), source);
    }
}
