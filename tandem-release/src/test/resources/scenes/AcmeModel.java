import java.net.URI;

/** A host's own model, which here borrows the client of Chat Completions. */
class AcmeModel implements Model {
    private final Model client;

    AcmeModel(URI address) {
        Map<String, String> values = Map.of("OPENAI_BASE_URL", address.toString(), "TANDEM_MODEL_RETRIES", "0");
        client = Providers.discover()
                .get(ModelProvider.class, "openai")
                .create(Settings.of(values).withModel("acme"));
    }

    @Override
    public ModelResponse call(ModelRequest request, ModelListener listener) throws InterruptedException {
        return client.call(request, listener);
    }
}

// docs/reference/testkit.md java 3
