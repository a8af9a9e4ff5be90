package dev.tandem.testkit.model;

import static dev.tandem.testkit.model.Json.object;

import com.fasterxml.jackson.databind.JsonNode;

/** What OpenAI's two APIs share: the shape of errors. */
abstract class OpenAiDialect implements Dialect {
    @Override
    public Rejection overflow(long tokens, long window) {
        return new Rejection(
                400,
                "context_length_exceeded",
                "This model's maximum context length is " + window + " tokens. You asked for " + tokens + " tokens.");
    }

    @Override
    public Rejection outputTooLarge(long tokens, long limit) {
        return new Rejection("max_tokens is too large: " + tokens + ". This model supports at most " + limit
                + " completion tokens.");
    }

    @Override
    public JsonNode errorBody(Rejection rejection) {
        String type = rejection.status >= 500
                ? "server_error"
                : rejection.status == 429 ? "rate_limit_error" : "invalid_request_error";
        String code = rejection.code.isEmpty() ? null : rejection.code;
        return object("error", object("message", rejection.getMessage(), "type", type, "param", null, "code", code));
    }
}
