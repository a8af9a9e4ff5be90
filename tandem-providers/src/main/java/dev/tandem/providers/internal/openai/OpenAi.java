package dev.tandem.providers.internal.openai;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.core.internal.text.LenientJson;
import dev.tandem.core.message.ImagePart;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.model.Usage;
import dev.tandem.providers.ProviderException;
import dev.tandem.providers.Settings;
import dev.tandem.providers.internal.http.Endpoint;
import dev.tandem.providers.internal.http.WireJson;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** What OpenAI's APIs, and the servers that copy them, have in common. */
final class OpenAi {
    /** The names under which vLLM, OpenRouter and Groq state a model's window. OpenAI itself does not. */
    private static final List<String> WINDOW_FIELDS = List.of("max_model_len", "context_length", "context_window");

    private OpenAi() {}

    static Endpoint endpoint(Settings settings) {
        return new Endpoint(
                settings,
                "OPENAI",
                "https://api.openai.com/v1",
                key -> key.isEmpty() ? Map.of() : Map.of("authorization", "Bearer " + key));
    }

    static Optional<String> effort(Settings settings) {
        Optional<String> effort = settings.value("TANDEM_REASONING").map(value -> value.toLowerCase(Locale.ROOT));
        if (effort.isPresent() && !effort.get().matches("[a-z]+")) {
            throw new ProviderException(
                    "TANDEM_REASONING is '%s'; expected a level such as low, medium or high".formatted(effort.get()));
        }
        return effort;
    }

    static OptionalInt contextWindow(Endpoint endpoint, String model) throws InterruptedException {
        for (JsonNode listed : endpoint.lookUp("/models").path("data")) {
            if (LenientJson.text(listed, "id").equals(model)) {
                return WINDOW_FIELDS.stream()
                        .mapToInt(field -> listed.path(field).asInt())
                        .filter(tokens -> tokens > 0)
                        .findFirst();
            }
        }
        return OptionalInt.empty();
    }

    static String dataUrl(ImagePart image) {
        return "data:" + image.mediaType() + ";base64," + image.base64();
    }

    /** These APIs have no flag for a failed call, so the text says it. */
    static String output(ToolResultPart result) {
        return result.isError() ? "Error: " + result.output() : result.output();
    }

    /** Reads usage whose fields are named {@code INPUT_tokens} and {@code OUTPUT_tokens}. */
    static Usage usage(JsonNode counts, String input, String output) {
        JsonNode details = counts.path(input + "_tokens_details");
        return Usage.of(WireJson.count(counts, input + "_tokens"), WireJson.count(counts, output + "_tokens"))
                .withCache(WireJson.count(details, "cached_tokens"), WireJson.count(details, "cache_write_tokens"));
    }
}
