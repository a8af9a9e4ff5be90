package dev.tandem.providers.internal.http;

import static dev.tandem.core.internal.text.LenientJson.text;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What a server says of a model.
 *
 * @param notice that the model is retired, or soon will be
 * @param cutsSilently whether the server shortens a request that is too large, where others refuse it
 */
public record ModelInfo(
        OptionalInt contextWindow, OptionalInt maxOutputTokens, Optional<String> notice, boolean cutsSilently) {
    static final ModelInfo UNKNOWN = new ModelInfo(OptionalInt.empty(), OptionalInt.empty(), Optional.empty(), false);

    /** Where Anthropic, vLLM, OpenRouter, Groq and llama.cpp state the window. OpenAI does not. */
    private static final List<String> WINDOW_FIELDS =
            List.of("/max_input_tokens", "/max_model_len", "/context_length", "/context_window", "/meta/n_ctx");

    /** Where Anthropic, Groq and OpenRouter state the limit on an answer. */
    private static final List<String> OUTPUT_FIELDS =
            List.of("/max_tokens", "/max_completion_tokens", "/top_provider/max_completion_tokens");

    /** Reads a model's record. */
    public static ModelInfo of(JsonNode record) {
        String lifecycle = text(record, "lifecycle");
        String date = text(record, "retires_at").replaceFirst("T.*", "");
        Optional<String> notice = Optional.of("The model %s is %s%s. Choose a newer one."
                        .formatted(text(record, "id"), lifecycle, date.isEmpty() ? "" : " (retirement: " + date + ")"))
                .filter(unused -> lifecycle.matches("deprecated|retired"));
        return new ModelInfo(firstOf(record, WINDOW_FIELDS), firstOf(record, OUTPUT_FIELDS), notice, false);
    }

    /** Finds a model in the list that a server gives at this path. */
    public static ModelInfo fromList(Endpoint endpoint, String path, String model) throws InterruptedException {
        JsonNode list = endpoint.lookUp(path).path("data");
        for (JsonNode record : list) {
            String id = text(record, "id");
            // With one model loaded, llama.cpp answers to any name.
            if (id.equalsIgnoreCase(model)
                    || id.equalsIgnoreCase(model + ":latest")
                    || (list.size() == 1 && record.path("meta").has("n_ctx"))) {
                ModelInfo listed = of(record);
                return listed.contextWindow().isPresent() || endpoint.isVendorsOwn()
                        ? listed
                        : Ollama.describe(endpoint, id).orElse(listed);
            }
        }
        return UNKNOWN;
    }

    private static OptionalInt firstOf(JsonNode record, List<String> fields) {
        return fields.stream()
                .mapToInt(field -> record.at(field).asInt())
                .filter(tokens -> tokens > 0)
                .findFirst();
    }
}
