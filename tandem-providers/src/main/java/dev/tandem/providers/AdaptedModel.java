package dev.tandem.providers;

import dev.tandem.core.model.Model;
import dev.tandem.core.model.ModelException;
import dev.tandem.core.model.ModelException.Kind;
import dev.tandem.core.model.ModelListener;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.model.ModelResponse;
import dev.tandem.providers.internal.http.Conversation;
import dev.tandem.providers.internal.http.Failure;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Makes a complete {@link Model} of one that only passes requests to another library's client. The client gets each
 * history in a form that every API accepts, with legal tool names, and may throw that library's own exceptions.
 */
public final class AdaptedModel implements Model {
    /** Clients begin the message of an HTTP error with its status. */
    private static final Pattern STATUS = Pattern.compile("(?:HTTP )?([45]\\d\\d)\\b");

    private final Model client;
    private final List<String> keys;

    private AdaptedModel(Model client, List<String> keys) {
        this.client = client;
        this.keys = keys;
    }

    public static AdaptedModel of(Model client) {
        return new AdaptedModel(client, List.of());
    }

    /** The same model, with this key among those that it {@linkplain #redact blanks out}. */
    public AdaptedModel redacting(String key) {
        if (key.isBlank()) {
            throw new IllegalArgumentException("The key is blank");
        }
        return new AdaptedModel(
                client, Stream.concat(keys.stream(), Stream.of(key)).toList());
    }

    @Override
    public ModelResponse call(ModelRequest request, ModelListener listener) throws InterruptedException {
        Conversation conversation = new Conversation(request);
        try {
            return conversation.restore(client.call(conversation.request(), listener));
        } catch (RuntimeException e) {
            if (Thread.interrupted() || e.getCause() instanceof InterruptedException) {
                throw new InterruptedException();
            }
            // The exception itself is left out, since its message may hold a key.
            throw new ModelException(
                    kindOf(e), redact(e instanceof ModelException ? "" + e.getMessage() : e.toString()));
        }
    }

    private static Kind kindOf(RuntimeException failure) {
        String message = String.valueOf(failure.getMessage());
        if (Failure.isOverflow(message)) {
            return Kind.OVERFLOW;
        }
        if (failure instanceof ModelException known) {
            return known.kind();
        }
        Matcher status = STATUS.matcher(message);
        return switch (status.lookingAt() ? Integer.parseInt(status.group(1)) : 0) {
            case 401, 403 -> Kind.AUTHENTICATION;
            case 400, 404, 422 -> Kind.REJECTED;
            default -> Kind.UNAVAILABLE;
        };
    }

    @Override
    public String redact(String text) {
        String clean = text;
        for (String key : keys) {
            clean = clean.replace(key, "[redacted]");
        }
        return clean;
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
