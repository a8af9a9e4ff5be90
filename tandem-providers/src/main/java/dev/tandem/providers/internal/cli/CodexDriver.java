package dev.tandem.providers.internal.cli;

import dev.tandem.core.fleet.CliDriver;
import dev.tandem.core.fleet.CliRequest;
import dev.tandem.core.fleet.CliRun;
import dev.tandem.providers.CliProvider;

/** Drives Codex. */
public final class CodexDriver implements CliProvider, CliDriver {
    @Override
    public String id() {
        return "codex";
    }

    @Override
    public CliDriver driver() {
        return this;
    }

    @Override
    public CliRun run(CliRequest request) {
        return new CodexRun(request);
    }
}
