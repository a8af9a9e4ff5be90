package dev.tandem.providers.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.core.model.ModelListener;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.model.ModelResponse;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;

/** One model API's wire format. */
public interface Protocol {
    /** Builds an answer from the events of one response. */
    interface Answer {
        /** Takes the next event, and says whether it was the last. */
        boolean accept(JsonNode event) throws Failure;

        /** The answer, if the events so far make a whole one. Its calls have their wire names. */
        Optional<ModelResponse> result();
    }

    /** A request's body, and the means to read each response to it. */
    record Exchange(JsonNode body, Function<ModelListener, Answer> answer) {}

    /** Where requests are posted, below the base URL. */
    String path();

    /** Encodes a request that has been through {@link Conversation}. */
    Exchange encode(ModelRequest request);

    OptionalInt contextWindow() throws InterruptedException;

    /** Hears why a request was refused, and says whether it will encode that request differently from now on. */
    default boolean learnFrom(String refusal) {
        return false;
    }
}
