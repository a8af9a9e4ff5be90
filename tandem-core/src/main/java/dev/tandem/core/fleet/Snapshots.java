package dev.tandem.core.fleet;

import dev.tandem.core.internal.files.AtomicFiles;
import dev.tandem.core.internal.files.StateFolders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A fleet's snapshots. They are taken with {@link CliAgent#snapshot}, and outlive their agents. */
public final class Snapshots {
    private static final System.Logger LOG = System.getLogger(Snapshots.class.getName());

    private final Path folder;

    Snapshots(Path folder) {
        this.folder = folder;
    }

    /** Creates the folder, or clears it of the drafts that a crash left. */
    void prepare() throws IOException {
        StateFolders.create(folder);
        AtomicFiles.removeAbandonedDrafts(folder);
    }

    /** Oldest first. One that cannot be read is logged and left out; {@link #get} says what is wrong with it. */
    public List<Snapshot> list() {
        List<Snapshot> found = new ArrayList<>();
        for (Path home : Fleet.list(folder)) {
            try {
                found.add(Snapshot.read(home));
            } catch (IOException e) {
                LOG.log(System.Logger.Level.WARNING, "A snapshot cannot be read: {0}", e.getMessage());
            }
        }
        found.sort(Comparator.comparing(Snapshot::created).thenComparing(Snapshot::id));
        return List.copyOf(found);
    }

    /**
     * The snapshot with this id.
     *
     * @throws FleetException if there is none
     */
    public Snapshot get(String id) {
        try {
            return Snapshot.read(home(id));
        } catch (IOException e) {
            throw new FleetException("read snapshot " + id, e);
        }
    }

    public void delete(String id) {
        try {
            AtomicFiles.deleteFolder(home(id));
        } catch (IOException e) {
            throw new FleetException("delete snapshot " + id, e);
        }
    }

    private Path home(String id) {
        return Fleet.find(folder, id)
                .orElseThrow(() -> new FleetException(
                        FleetException.Reason.NOT_FOUND, "No snapshot has the id '%s'".formatted(id)));
    }

    Snapshot take(String title, AgentStatus agent, EventLog events, long start, List<String> paths) {
        try {
            return Snapshot.take(folder, title, agent, events, start, paths);
        } catch (IOException e) {
            throw new FleetException("take a snapshot", e);
        }
    }
}
