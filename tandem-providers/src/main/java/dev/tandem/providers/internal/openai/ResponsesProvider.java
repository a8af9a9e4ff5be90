package dev.tandem.providers.internal.openai;

import dev.tandem.core.model.Model;
import dev.tandem.providers.ModelProvider;
import dev.tandem.providers.Settings;
import dev.tandem.providers.internal.http.Endpoint;
import dev.tandem.providers.internal.http.HttpModel;

/** OpenAI's Responses API, with nothing stored on the server. */
public final class ResponsesProvider implements ModelProvider {
    @Override
    public String id() {
        return "openai-responses";
    }

    @Override
    public Model create(Settings settings) {
        Endpoint endpoint = OpenAi.endpoint(settings);
        return new HttpModel("openai", settings.model(), endpoint, new ResponsesProtocol(endpoint, settings));
    }
}
