package dev.tandem.engine.support;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --state-dir} option, for the commands that keep something between runs. */
public final class StateDirectory {
    @Option(
            names = "--state-dir",
            paramLabel = "DIR",
            description = "Where the engine keeps its state. Default: $TANDEM_STATE_DIR, or the user's data directory.")
    private @Nullable Path given;

    public StateFolder open() {
        return new StateFolder(path());
    }

    /** Absolute. It may not exist yet. */
    public Path path() {
        return Optional.ofNullable(given)
                .or(() -> Environment.path("TANDEM_STATE_DIR"))
                .orElseGet(() -> userData().resolve("tandem-java"))
                .toAbsolutePath();
    }

    private static Path userData() {

        String usual = System.getProperty("os.name").startsWith("Mac") ? "Library/Application Support" : ".local/share";
        return Environment.path("XDG_DATA_HOME")
                .or(() -> Environment.path("LOCALAPPDATA"))
                .orElseGet(() -> Environment.home().resolve(usual));
    }
}
