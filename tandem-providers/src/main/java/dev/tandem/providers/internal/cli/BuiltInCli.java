package dev.tandem.providers.internal.cli;

import dev.tandem.core.fleet.CliDriver;
import dev.tandem.core.fleet.CliRequest;
import dev.tandem.core.fleet.CliRun;
import dev.tandem.providers.CliProvider;
import java.util.Optional;
import java.util.function.Function;

/** A coding CLI that ships with Tandem. Each nested class is one program's provider and its driver. */
public abstract class BuiltInCli implements CliProvider, CliDriver {
    private final String id;
    private final Function<CliRequest, CliRun> runs;

    private BuiltInCli(String id, Function<CliRequest, CliRun> runs) {
        this.id = id;
        this.runs = runs;
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public CliDriver driver() {
        return this;
    }

    @Override
    public CliRun run(CliRequest request) {
        return runs.apply(request);
    }

    /** Claude Code. */
    public static final class Claude extends BuiltInCli {
        public Claude() {
            super("claude", ClaudeRun::new);
        }
    }

    /** Codex. */
    public static final class Codex extends BuiltInCli {
        public Codex() {
            super("codex", CodexRun::new);
        }
    }

    /** OpenCode 1. */
    public static final class OpenCode extends BuiltInCli {
        public OpenCode() {
            super("opencode", request -> new OpenCodeRun(request, false));
        }

        @Override
        public Optional<CliRun> probe(CliRequest request) {
            return OpenCodeModels.of(request, false);
        }
    }

    /** OpenCode 2, whose options differ. Its npm package installs it as both opencode and opencode2. */
    public static final class OpenCode2 extends BuiltInCli {
        public OpenCode2() {
            super("opencode2", request -> new OpenCodeRun(request, true));
        }

        @Override
        public Optional<CliRun> probe(CliRequest request) {
            return OpenCodeModels.of(request, true);
        }
    }
}
