package dev.tandem.providers.internal.cli;

import dev.tandem.core.fleet.CliDriver;
import dev.tandem.core.fleet.CliRequest;
import dev.tandem.core.fleet.CliRun;
import dev.tandem.providers.CliProvider;
import java.util.Optional;

/** Drives OpenCode 1. */
public class OpenCodeDriver implements CliProvider, CliDriver {
    /** Drives OpenCode 2, whose options differ. Its npm package installs it as both opencode and opencode2. */
    public static final class Version2 extends OpenCodeDriver {
        @Override
        public String id() {
            return "opencode2";
        }
    }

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
        return new OpenCodeRun(request, this instanceof Version2);
    }

    @Override
    public Optional<CliRun> probe(CliRequest request) {
        return request.agent()
                .model()
                .filter(model -> model.indexOf('/') > 0)
                .map(model -> new OpenCodeModels(model, this instanceof Version2));
    }
}
