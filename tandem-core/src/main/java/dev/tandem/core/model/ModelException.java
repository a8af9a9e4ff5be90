package dev.tandem.core.model;

import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A model gave no whole answer. The message names the cause, and holds no credentials. */
public final class ModelException extends RuntimeException {
    /** What went wrong. Later releases may add kinds. */
    public enum Kind {
        /** The request is too large for the model. A smaller one may succeed; the same one never will. */
        OVERFLOW,
        /** The key is wrong, or may not use this model. */
        AUTHENTICATION,
        /** The provider will not serve this request. */
        REJECTED,
        /** The provider could not be reached, was busy, or broke off, and retries did not help. */
        UNAVAILABLE
    }

    /** A setting of a {@link ModelRequest} that a provider may refuse. Later releases may add parameters. */
    public enum Parameter {
        TEMPERATURE,
        MAX_OUTPUT_TOKENS
    }

    private final Kind kind;
    private @Nullable Parameter refusedParameter;
    private int contextWindow;
    private int maxOutputTokens;

    public ModelException(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    public ModelException(Kind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    /** An {@link Kind#OVERFLOW} from a provider that said how large the model's window is. */
    public static ModelException overflow(String message, int contextWindow) {
        ModelException overflow = new ModelException(Kind.OVERFLOW, message);
        overflow.contextWindow = contextWindow;
        return overflow;
    }

    /** A request that was {@link Kind#REJECTED} because it allowed a longer answer than the model can write. */
    public static ModelException outputLimit(String message, int maxOutputTokens) {
        ModelException refusal = refused(message, Parameter.MAX_OUTPUT_TOKENS);
        refusal.maxOutputTokens = maxOutputTokens;
        return refusal;
    }

    /** A request that was {@link Kind#REJECTED} because of one parameter. A run asks again without a refused temperature. */
    public static ModelException refused(String message, Parameter parameter) {
        ModelException refusal = new ModelException(Kind.REJECTED, message);
        refusal.refusedParameter = parameter;
        return refusal;
    }

    /** The parameter for which the request was refused, if the provider named one. */
    public Optional<Parameter> refusedParameter() {
        return Optional.ofNullable(refusedParameter);
    }

    public Kind kind() {
        return kind;
    }

    /** The model's window in tokens, if this overflow revealed it. It outranks any size that was assumed before. */
    public OptionalInt contextWindow() {
        return contextWindow > 0 ? OptionalInt.of(contextWindow) : OptionalInt.empty();
    }

    /** The model's limit on an answer, if the request was refused for exceeding it. Ask again with this limit. */
    public OptionalInt maxOutputTokens() {
        return maxOutputTokens > 0 ? OptionalInt.of(maxOutputTokens) : OptionalInt.empty();
    }
}
