package dev.tandem.engine.serve.workspace;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.engine.serve.http.Fields;
import dev.tandem.engine.serve.http.Json;
import java.util.Optional;

/** A model as clients name it. */
public record ModelName(String provider, String model) {
    /** The {@code model} of a request, if it has one. */
    public static Optional<ModelName> in(Fields request) {
        return request.object("model")
                .map(model -> new ModelName(
                        model.text("providerID", "provider_id")
                                .or(() -> request.text("provider"))
                                .orElseThrow(() -> model.missing("providerID")),
                        model.required("modelID", "model_id")));
    }

    public ObjectNode toJson() {
        return Json.object().put("providerID", provider).put("modelID", model);
    }
}
