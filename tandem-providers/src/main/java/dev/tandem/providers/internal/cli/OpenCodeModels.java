package dev.tandem.providers.internal.cli;

import static dev.tandem.providers.internal.http.WireJson.count;

import dev.tandem.core.fleet.CliOutput;
import dev.tandem.core.fleet.CliRun;
import dev.tandem.core.internal.text.LenientJson;
import java.util.List;
import java.util.OptionalInt;

/** Asks OpenCode for a model's window. It prints each model's name on a line, and then its details as indented JSON. */
final class OpenCodeModels implements CliRun {
    private final String model;
    private final StringBuilder details = new StringBuilder();
    private boolean inside;

    /** The model is named as {@code provider/model}. */
    OpenCodeModels(String model) {
        this.model = model;
    }

    @Override
    public List<String> arguments() {
        return List.of("models", model.substring(0, model.indexOf('/')), "--verbose");
    }

    @Override
    public void read(String line, CliOutput out) {
        if (inside) {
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
