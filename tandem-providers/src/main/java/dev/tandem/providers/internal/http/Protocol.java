package dev.tandem.providers.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.core.model.FinishReason;
import dev.tandem.core.model.ModelListener;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.model.ModelResponse;
import java.util.Optional;
import java.util.function.Function;

/** One model API's wire format. */
public interface Protocol {
    /** Builds an answer from the events of one response. */
    interface Answer {
        /** Takes the next event, and says whether it was the last. */
        boolean accept(JsonNode event) throws Failure;

        /** The answer, if the events so far make a whole one. Its calls have their wire names. */
        Optional<ModelResponse> result();

        /** An answer that ended for a reason that we do not know cannot be taken for whole. */
        static FinishReason unknownEnd(String reason, ModelListener listener) {
            listener.onWarning("The answer ended with '%s', and may be incomplete".formatted(reason));
            return FinishReason.TRUNCATED;
        }
    }

    /** Where to post below the base URL, the request's body, and the means to read each response to it. */
    record Exchange(String path, JsonNode body, Function<ModelListener, Answer> answer) {}

    /** Encodes a request that has been through {@link WireRequest}. */
    Exchange encode(ModelRequest request);

    /** Asks the server about the model. */
    ModelInfo describe() throws InterruptedException;

    /** Whether to make the roles alternate from the first request on, and not only after a server has insisted. */
    default boolean alternatesRoles() {
        return false;
    }

    /** Takes the reason for a refusal, and returns whether it will encode that request differently from now on. */
    default boolean learnFrom(String refusal) {
        return false;
    }
}
