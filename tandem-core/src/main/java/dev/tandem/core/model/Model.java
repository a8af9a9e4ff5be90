package dev.tandem.core.model;

import java.util.Optional;
import java.util.OptionalInt;

/** A language model. Safe for many threads. */
@FunctionalInterface
public interface Model {
    /**
     * Sends one request, tells the listener of the answer as it streams, and returns it whole. The listener is called
     * by one thread at a time, and never after this returns. An interrupt abandons the request.
     *
     * @throws ModelException if there is no whole answer, whatever the listener has received by then
     */
    ModelResponse call(ModelRequest request, ModelListener listener) throws InterruptedException;

    /** The name that the provider knows it by, such as {@code gpt-4o}. It chooses the tokenizer, and labels traces. */
    default Optional<String> name() {
        return Optional.empty();
    }

    /** Whose API it speaks, such as {@code openai} or {@code anthropic}. It labels traces. */
    default Optional<String> provider() {
        return Optional.empty();
    }

    /** How many tokens a request and its answer may hold together, if that is known. May ask the provider. */
    default OptionalInt contextWindow() throws InterruptedException {
        return OptionalInt.empty();
    }

    /** The most tokens that a request may ask for in its answer, if that is known. May ask the provider. */
    default OptionalInt maxOutputTokens() throws InterruptedException {
        return OptionalInt.empty();
    }

    /** The text with this model's credentials blanked out. A run passes every tool's output through it. */
    default String redact(String text) {
        return text;
    }
}
