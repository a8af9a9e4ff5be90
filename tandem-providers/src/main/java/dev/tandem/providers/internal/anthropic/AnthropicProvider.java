package dev.tandem.providers.internal.anthropic;

import dev.tandem.core.model.Model;
import dev.tandem.providers.ModelProvider;
import dev.tandem.providers.Settings;
import dev.tandem.providers.internal.http.Endpoint;
import dev.tandem.providers.internal.http.HttpModel;
import java.util.Map;

/** Anthropic's Messages API, from {@code ANTHROPIC_API_KEY} and {@code ANTHROPIC_BASE_URL}. */
public final class AnthropicProvider implements ModelProvider {
    private static final String VERSION = "2023-06-01";

    @Override
    public String id() {
        return "anthropic";
    }

    @Override
    public Model create(Settings settings) {
        Endpoint endpoint = new Endpoint(
                settings,
                "ANTHROPIC",
                "https://api.anthropic.com",
                key -> key.isEmpty()
                        ? Map.of("anthropic-version", VERSION)
                        : Map.of("anthropic-version", VERSION, "x-api-key", key));
        return new HttpModel("anthropic", settings.model(), endpoint, new MessagesProtocol(endpoint, settings));
    }
}
