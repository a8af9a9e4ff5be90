package dev.tandem.providers.internal.cli;

import dev.tandem.core.fleet.CliDriver;
import dev.tandem.core.fleet.CliRequest;
import dev.tandem.core.fleet.CliRun;
import dev.tandem.providers.CliProvider;
import java.util.Optional;

/** Drives OpenCode. */
public final class OpenCodeDriver implements CliProvider, CliDriver {
    @Override
    public String id() {
        return "opencode";
    }

    @Override
    public CliDriver driver() {
        return this;
    }

    @Override
    public CliRun run(CliRequest request) {
        return new OpenCodeRun(request);
    }

    @Override
    public Optional<CliRun> probe(CliRequest request) {
        return request.agent().model().filter(model -> model.indexOf('/') > 0).map(OpenCodeModels::new);
    }
}
