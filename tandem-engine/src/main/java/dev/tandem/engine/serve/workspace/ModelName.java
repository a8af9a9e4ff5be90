package dev.tandem.engine.serve.workspace;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.tandem.engine.serve.http.ApiException;
import java.util.Optional;

/** A model as clients name it. */
public record ModelName(
        @JsonProperty("providerID") String provider,
        @JsonProperty("modelID") String model) {
    /** The {@code model} of a request, which may name its provider in a field beside it. */
    public record Requested(
            @JsonAlias("provider_id") Optional<String> providerID,
            @JsonAlias("model_id") String modelID) {
        public ModelName withProvider(Optional<String> beside) {
            return new ModelName(
                    providerID.or(() -> beside).orElseThrow(() -> ApiException.invalid("model.providerID is required")),
                    modelID);
        }
    }
}
