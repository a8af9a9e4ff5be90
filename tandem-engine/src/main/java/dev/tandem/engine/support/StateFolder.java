package dev.tandem.engine.support;

import dev.tandem.core.change.ChangeRecords;
import dev.tandem.core.internal.files.StateFolders;
import dev.tandem.core.memory.FileMemoryStore;
import dev.tandem.core.memory.MemoryStore;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.session.FileSessionStore;
import java.nio.file.Path;

/** What the engine keeps between runs, and where. All its commands share it. */
public final class StateFolder {
    private final Path root;
    private final FileSessionStore sessions;
    private final MemoryStore memory;

    public StateFolder(Path root) {
        this.root = root;
        this.sessions = FileSessionStore.open(root);
        this.memory = FileMemoryStore.open(root);
        StateFolders.adopt(serve(), "sessions");
        StateFolders.adopt(fleet().resolve("agents"), "../.lock");
        StateFolders.adopt(fleet().resolve("snapshots"), "../.lock");
    }

    public FileSessionStore sessions() {
        return sessions;
    }

    public MemoryStore memory() {
        return memory;
    }

    public ChangeRecords changes() {
        return ChangeRecords.in(changeFolder());
    }

    private Path changeFolder() {
        return root.resolve("storage").resolve("changes");
    }

    public Path fleet() {
        return root.resolve("fleet");
    }

    /** What only the server writes. */
    public Path serve() {
        return root.resolve("serve");
    }

    /** Gives agents the stores. The folder may lie in their workspace, and it holds rules and names programs. */
    public Tandem.Builder wire(Tandem.Builder builder) {
        return builder.sessions(sessions)
                .memory(memory)
                .protect(root.resolve("storage"))
                .protect(serve())
                .protect(fleet())
                .changeDirectory(changeFolder())
                .runDirectory(root.resolve("runs"));
    }
}
