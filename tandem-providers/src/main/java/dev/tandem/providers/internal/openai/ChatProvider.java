package dev.tandem.providers.internal.openai;

import dev.tandem.core.model.Model;
import dev.tandem.providers.ModelProvider;
import dev.tandem.providers.Settings;
import dev.tandem.providers.internal.http.Endpoint;
import dev.tandem.providers.internal.http.HttpModel;

/** OpenAI's Chat Completions API, which Ollama, vLLM, llama.cpp and OpenRouter also speak. */
public final class ChatProvider implements ModelProvider {
    @Override
    public String id() {
        return "openai";
    }

    @Override
    public Model create(Settings settings) {
        Endpoint endpoint = OpenAi.endpoint(settings);
        return new HttpModel("openai", settings.model(), endpoint, new ChatProtocol(endpoint, settings));
    }
}
