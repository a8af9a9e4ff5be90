package dev.tandem.providers.internal.cli;

import static dev.tandem.core.internal.text.LenientJson.text;
import static dev.tandem.providers.internal.http.WireJson.count;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.core.fleet.CliOutput;
import dev.tandem.core.fleet.CliRequest;
import dev.tandem.core.fleet.CliRun;
import dev.tandem.core.internal.text.LenientJson;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Asks OpenCode for a model's window. Version 1 prints each model's name on a line, and then its details as indented
 * JSON. Version 2 prints all models as one line of JSON.
 */
final class OpenCodeModels implements CliRun {
    private final String model;
    private final boolean version2;
    private final StringBuilder details = new StringBuilder();
    private boolean inside;

    /** The model is named as {@code provider/model}, and in version 2 perhaps with a {@code #variant}. */
    OpenCodeModels(String model, boolean version2) {
        this.model = model.replaceFirst("#.*", "");
        this.version2 = version2;
    }

    static Optional<CliRun> of(CliRequest request, boolean version2) {
        return request.agent()
                .model()
                .filter(model -> model.indexOf('/') > 0)
                .map(model -> new OpenCodeModels(model, version2));
    }

    @Override
    public List<String> arguments() {
        return version2
                ? List.of("api", "--standalone", "GET", "/api/model")
                : List.of("models", model.substring(0, model.indexOf('/')), "--verbose");
    }

    @Override
    public void read(String line, CliOutput out) {
        if (version2) {
            for (JsonNode listed : LenientJson.parse(line).path("data")) {
                if (model.equals(text(listed, "providerID") + "/" + text(listed, "id"))) {
                    details.append(listed);
                }
            }
        } else if (inside) {
            details.append(line);
            inside = !line.equals("}");
        } else {
            inside = line.strip().equals(model);
        }
    }

    @Override
    public void ended(OptionalInt exitCode, String stderr, CliOutput out) {
        long window = count(LenientJson.parse(details.toString()).path("limit"), "context");
        if (window > 0) {
            out.contextWindow(window);
        } else {
            out.warning("OpenCode knows no window for %s. %s"
                    .formatted(model, stderr)
                    .strip());
        }
    }
}
