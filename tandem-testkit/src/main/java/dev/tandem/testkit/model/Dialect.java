package dev.tandem.testkit.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.core.model.Usage;

/** One API's rules and shapes. An instance serves one request. */
interface Dialect {
    /**
     * Reads the request into the prompt.
     *
     * @throws Rejection if the real API would refuse it
     */
    void read(JsonNode body, Prompt prompt);

    /** Writes the answer as a stream, and returns it as one document, for a client that asked for no stream. */
    JsonNode answer(JsonNode body, Prompt prompt, Reply reply, Usage usage, Frames frames);

    Rejection overflow(long tokens, long window);

    Rejection outputTooLarge(long tokens, long limit);

    JsonNode errorBody(Rejection rejection);

    /** The event for a passing fault after HTTP 200. */
    String errorFrame(String message);
}
