package dev.tandem.examples.run;

import dev.tandem.core.message.Message;
import dev.tandem.core.model.Model;
import dev.tandem.core.model.ModelResponse;
import dev.tandem.core.run.Tandem;
import dev.tandem.providers.ModelProvider;
import dev.tandem.providers.Providers;
import dev.tandem.providers.Settings;

/** A model provider of your own. One line in {@code META-INF/services/dev.tandem.providers.ModelProvider} plugs it in. */
public final class CustomProvider implements ModelProvider {
    @Override
    public String id() {
        return "parrot";
    }

    @Override
    public Model create(Settings settings) {
        String name = settings.model();
        return (request, listener) -> {
            String answer = name + " heard: "
                    + request.messages().get(request.messages().size() - 1).text();
            listener.onText(answer);
            return ModelResponse.of(Message.assistant(answer));
        };
    }

    public static void main(String[] args) throws InterruptedException {
        try (Tandem tandem =
                Tandem.builder(Providers.discover().model("parrot", "Polly")).build()) {
            System.out.println(tandem.run("Hello"));
        }
    }
}
