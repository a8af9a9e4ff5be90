package dev.tandem.engine.serve.http;

import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;

/** One request, and the means to answer it. */
public final class Call {
    private static final int MAX_BODY_BYTES = 8 << 20;

    private final Context context;
    private final Streams streams;

    Call(Context context, Streams streams) {
        this.context = context;
        this.streams = streams;
    }

    public String path(String name) {
        return context.pathParam(name);
    }

    public Optional<String> query(String name) {
        return Optional.ofNullable(context.queryParam(name)).filter(value -> !value.isBlank());
    }

    public Optional<Long> number(String name, long least, long most) {
        return query(name).map(text -> Fields.wholeNumber(name, text, least, most));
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
                .map(text -> Fields.wholeNumber("Last-Event-ID", text, 0, Long.MAX_VALUE))
                .or(() -> number("since_seq", 0, Long.MAX_VALUE));
    }

    /** Reads the body, which may be done once. An empty one is an empty object. */
    public Fields body() {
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
        return Fields.of(json.isMissingNode() ? Json.object() : json);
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

    public void answer(JsonNode json) throws IOException {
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
