package dev.tandem.providers.internal.http;

import static dev.tandem.core.internal.text.LenientJson.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.model.ModelException;
import dev.tandem.core.model.ModelRequest;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * Ollama's window, and the detection of requests that exceed it. Ollama never refuses one. It drops the oldest
 * messages, then cuts tokens from the front, and answers as if it had read everything. Its only trace is the count of
 * input tokens, so a request is held to be too large whenever that count or its own size leaves room for doubt.
 */
final class Ollama {
    private static final int BYTES_PER_TOKEN = 4;

    /** A prompt that fills more of the window than this may be what is left of a larger one. */
    private static final double FULL = 7 / 8.0;

    private Ollama() {}

    /** Empty if the server is not Ollama. A model's window is decided only as it loads, so this loads it. */
    static Optional<ModelInfo> describe(Endpoint endpoint, String model) throws InterruptedException {
        if (!endpoint.lookUpNative("/api/ps", null).path("models").isArray()) {
            return Optional.empty();
        }
        endpoint.lookUpNative("/api/generate", WireJson.object().put("model", model));
        for (JsonNode loaded : endpoint.lookUpNative("/api/ps", null).path("models")) {
            int window = loaded.path("context_length").asInt();
            if (text(loaded, "name").equals(model) && window > 0) {
                return Optional.of(new ModelInfo(OptionalInt.of(window), OptionalInt.empty(), Optional.empty(), true));
            }
        }
        return Optional.empty();
    }

    /** Refuses a request that is plainly too large, before Ollama spends minutes on a part of it. */
    static void requireRoom(ModelRequest request, int window) {
        if (estimate(request) > window) {
            throw overflow(request, window);
        }
    }

    /** Refuses an answer to a request that Ollama may have cut. */
    static void requireUncut(ModelRequest request, long countedTokens, int window) {
        long estimate = estimate(request);
        // A count far below the estimate means that messages were dropped. The smaller the request, the further below
        // it must be, and a request with fewer bytes than the window has tokens always fits.
        boolean dropped = countedTokens > 0
                && estimate * BYTES_PER_TOKEN > window
                && countedTokens < estimate * (estimate > window / 2 ? 2 : 1) / 3;
        if (dropped || countedTokens > FULL * window) {
            throw overflow(request, window);
        }
    }

    private static ModelException overflow(ModelRequest request, int window) {
        return ModelException.overflow(
                ("The request (%d KB) is too large for Ollama's window of %d tokens, and Ollama would cut it silently."
                                + " To enlarge the window, start Ollama with OLLAMA_CONTEXT_LENGTH.")
                        .formatted(estimate(request) * BYTES_PER_TOKEN / 1000, window),
                window);
    }

    private static long estimate(ModelRequest request) {
        Stream<String> tools = request.tools().stream().map(tool -> tool.description() + tool.inputSchema());
        Stream<String> parts = request.messages().stream()
                .flatMap(message -> message.parts().stream())
                .map(Ollama::promptText);
        return Stream.concat(Stream.of(request.system()), Stream.concat(tools, parts))
                        .mapToLong(text -> text.getBytes(UTF_8).length)
                        .sum()
                / BYTES_PER_TOKEN;
    }

    /** Most templates leave earlier reasoning out. */
    private static String promptText(Part part) {
        if (part instanceof ToolCallPart call) {
            return call.argumentsJson();
        } else if (part instanceof ToolResultPart result) {
            return result.output();
        }
        return part instanceof TextPart text ? text.text() : "";
    }
}
