package dev.tandem.providers.internal.http;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tandem.core.message.Message;
import dev.tandem.core.model.Model;
import dev.tandem.core.model.ModelException;
import dev.tandem.core.model.ModelListener;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.model.ModelResponse;
import dev.tandem.providers.ModelProvider;
import dev.tandem.providers.Providers;
import dev.tandem.providers.Settings;
import dev.tandem.testkit.model.Api;
import dev.tandem.testkit.model.ModelServer;
import java.util.List;
import java.util.Map;

/** Points the providers at a loopback server. */
final class Wire {
    static final String KEY = "sk-test-0123456789abcdef";

    private Wire() {}

    static Settings settings(Api api, ModelServer server) {
        String vendor = api == Api.MESSAGES ? "ANTHROPIC" : "OPENAI";
        return Settings.of(Map.of(
                        vendor + "_API_KEY",
                        KEY,
                        vendor + "_BASE_URL",
                        server.baseUrl(api).toString()))
                .withModel("scripted");
    }

    static Model model(Api api, ModelServer server) {
        return model(api, settings(api, server));
    }

    static Model model(Api api, Settings settings) {
        String id = switch (api) {
            case MESSAGES -> "anthropic";
            case CHAT_COMPLETIONS -> "openai";
            case RESPONSES -> "openai-responses";
        };
        return Providers.discover().get(ModelProvider.class, id).create(settings);
    }

    static ModelResponse call(Model model, Message... messages) throws InterruptedException {
        return model.call(ModelRequest.of("", List.of(messages)), ModelListener.NONE);
    }

    static ModelException failure(Model model) {
        return catchThrowableOfType(ModelException.class, () -> call(model, Message.user("Hi")));
    }
}
