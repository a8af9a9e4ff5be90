package dev.tandem.providers.internal.openai;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.core.message.ImagePart;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.model.Usage;
import dev.tandem.providers.ProviderException;
import dev.tandem.providers.Settings;
import dev.tandem.providers.internal.http.Endpoint;
import dev.tandem.providers.internal.http.WireJson;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** What OpenAI's APIs, and the servers that copy them, have in common. */
final class OpenAi {
    private OpenAi() {}

    static Endpoint endpoint(Settings settings) {
        // Azure's routes with an api-version take the key in a header of their own.
        boolean azure = settings.value("OPENAI_BASE_URL").orElse("").contains("api-version=");
        return new Endpoint(settings, "OPENAI", "https://api.openai.com/v1", key -> {
            if (key.isEmpty()) {
                return Map.of();
            }
            return azure
                    ? Map.of("authorization", "Bearer " + key, "api-key", key)
                    : Map.of("authorization", "Bearer " + key);
        });
    }

    static Optional<String> effort(Settings settings) {
        Optional<String> effort = settings.value("TANDEM_REASONING").map(value -> value.toLowerCase(Locale.ROOT));
        if (effort.isPresent() && !effort.get().matches("[a-z]+")) {
            throw new ProviderException(
                    "TANDEM_REASONING is '%s'; expected a level such as low, medium or high".formatted(effort.get()));
        }
        return effort;
    }

    static String dataUrl(ImagePart image) {
        return "data:" + image.mediaType() + ";base64," + image.base64();
    }

    /** These APIs have no flag for a failed call, so the text says it. */
    static String output(ToolResultPart result) {
        return result.isError() ? "Error: " + result.output() : result.output();
    }

    /** Reads usage whose fields are named {@code INPUT_tokens} and {@code OUTPUT_tokens}. Gateways such as OpenRouter add a cost. */
    static Usage usage(JsonNode counts, String input, String output) {
        JsonNode details = counts.path(input + "_tokens_details");
        Usage tokens = Usage.of(WireJson.count(counts, input + "_tokens"), WireJson.count(counts, output + "_tokens"))
                .withCache(WireJson.count(details, "cached_tokens"), WireJson.count(details, "cache_write_tokens"));
        return WireJson.dollars(counts, "cost").map(tokens::withCost).orElse(tokens);
    }
}
