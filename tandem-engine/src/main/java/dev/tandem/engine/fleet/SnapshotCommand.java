package dev.tandem.engine.fleet;

import dev.tandem.context.SlidingWindow;
import dev.tandem.core.fleet.CliAgent;
import dev.tandem.core.fleet.Fleet;
import dev.tandem.core.fleet.Snapshot;
import java.io.IOException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "snapshot",
        description =
                "Saves an agent's conversation and the files that it touched, and prints the snapshot's id. Without an agent, lists the snapshots.")
final class SnapshotCommand extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "ID", description = "The agent.")
    private @Nullable String id;

    @Option(names = "--title", description = "A label for people. Default: the agent's name.")
    private @Nullable String title;

    @Option(names = "--fresh", description = "Then starts a fresh session, with a hand-over from the snapshot.")
    private boolean fresh;

    @Option(names = "--budget", paramLabel = "TOKENS", description = "The hand-over's size. Default: ${DEFAULT-VALUE}.")
    private int budget = 8000;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (id == null && (fresh || title != null)) {
            throw new IllegalArgumentException("--fresh and --title need an agent's id");
        }
        try (Hosting hosting = host()) {
            if (id == null) {
                list(hosting.fleet());
                return 0;
            }
            CliAgent agent = hosting.fleet().agent(id);
            hosting.catchUp();
            Snapshot snapshot =
                    agent.snapshot(title == null ? agent.status().spec().name() : title);
            print(snapshot.id());
            snapshot.skippedFiles().forEach((path, reason) -> note("%s was not saved: %s".formatted(path, reason)));
            if (fresh) {
                agent.handOver(snapshot, new SlidingWindow(), budget);
            }
        }
        return 0;
    }

    private void list(Fleet fleet) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("ID", "AGENT", "TAKEN", "FILES", "TITLE"));
        for (Snapshot snapshot : fleet.snapshots().list()) {
            String taken = snapshot.created().truncatedTo(ChronoUnit.SECONDS).toString();
            rows.add(List.of(
                    snapshot.id(),
                    snapshot.agentId(),
                    taken,
                    Integer.toString(snapshot.files().size()),
                    snapshot.title()));
        }
        print(rows);
    }
}
