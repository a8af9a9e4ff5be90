package dev.tandem.engine.fleet;

import dev.tandem.core.fleet.Restoration;
import dev.tandem.core.fleet.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "restore", description = "Brings back a snapshot's files. Exits with 1 if any were left as they are.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class RestoreCommand extends Subcommand {
    @Parameters(paramLabel = "SNAPSHOT")
    private String id;

    @Option(
            names = "--overwrite",
            description = "Also replaces files that have changed since, after saving them in a new snapshot.")
    private boolean overwrite;

    @Option(names = "--into", paramLabel = "DIR", description = "Default: the agent's directory.")
    private @Nullable Path target;

    @Override
    public Integer call() throws IOException, InterruptedException {
        try (Hosting hosting = host()) {
            Snapshot snapshot = hosting.fleet().snapshots().get(id);
            Restoration result = snapshot.restore(target == null ? snapshot.directory() : target, path -> overwrite);
            result.restored().forEach(this::print);
            result.backup()
                    .ifPresent(backup -> result.overwritten()
                            .forEach(path -> note(
                                    "%s held other work, which is now in snapshot %s".formatted(path, backup.id()))));
            result.conflicts().forEach(path -> note(path + " has changed since; --overwrite replaces it"));
            result.failures().forEach((path, reason) -> note("%s was not restored: %s".formatted(path, reason)));
            return result.conflicts().isEmpty() && result.failures().isEmpty() ? 0 : 1;
        }
    }
}
