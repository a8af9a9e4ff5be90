package dev.tandem.providers.internal.cli;

import dev.tandem.core.fleet.CliDriver;
import dev.tandem.core.fleet.CliRequest;
import dev.tandem.core.fleet.CliRun;
import dev.tandem.providers.CliProvider;

/** Drives Claude Code. */
public final class ClaudeDriver implements CliProvider, CliDriver {
    @Override
    public String id() {
        return "claude";
    }

    @Override
    public CliDriver driver() {
        return this;
    }

    @Override
    public CliRun run(CliRequest request) {
        return new ClaudeRun(request);
    }
}
