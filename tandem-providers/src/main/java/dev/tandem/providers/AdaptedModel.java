package dev.tandem.providers;

import dev.tandem.core.model.Model;
import dev.tandem.core.model.ModelListener;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.model.ModelResponse;
import dev.tandem.providers.internal.http.Failure;
import dev.tandem.providers.internal.http.Redactor;
import dev.tandem.providers.internal.http.WireRequest;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Makes a complete {@link Model} of one that only passes requests to another library's client. The client gets each
 * history in a form that every API accepts, with legal tool names, and may throw that library's own exceptions.
 */
public final class AdaptedModel implements Model {

    private final Model client;
    private final Redactor redactor;

    private AdaptedModel(Model client, Redactor redactor) {
        this.client = client;
        this.redactor = redactor;
    }

    public static AdaptedModel of(Model client) {
        return new AdaptedModel(client, new Redactor(List.of()));
    }

    /** The same model, with this key among those that it {@linkplain #redact blanks out}. A key under 8 characters is ignored. */
    public AdaptedModel redacting(String key) {
        if (key.isBlank()) {
            throw new IllegalArgumentException("The key is blank");
        }
        return new AdaptedModel(client, redactor.plus(key.strip()));
    }

    @Override
    public ModelResponse call(ModelRequest request, ModelListener listener) throws InterruptedException {
        WireRequest wire = new WireRequest(request);
        try {
            return wire.restore(client.call(wire.request(), listener));
        } catch (RuntimeException e) {
            if (Thread.interrupted() || e.getCause() instanceof InterruptedException) {
                throw new InterruptedException();
            }
            throw Failure.ofClient(e, redactor);
        }
    }

    @Override
    public String redact(String text) {
        return redactor.content(client.redact(text));
    }

    @Override
    public OptionalInt contextWindow() throws InterruptedException {
        return client.contextWindow();
    }

    @Override
    public OptionalInt maxOutputTokens() throws InterruptedException {
        return client.maxOutputTokens();
    }

    @Override
    public Optional<String> name() {
        return client.name();
    }

    @Override
    public Optional<String> provider() {
        return client.provider();
    }
}
