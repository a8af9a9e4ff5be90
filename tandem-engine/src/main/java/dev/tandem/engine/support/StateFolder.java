package dev.tandem.engine.support;

import dev.tandem.core.memory.FileMemoryStore;
import dev.tandem.core.memory.MemoryScope;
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
    }

    public FileSessionStore sessions() {
        return sessions;
    }

    public MemoryStore memory() {
        return memory;
    }

    public Path fleet() {
        return root.resolve("fleet");
    }

    /** What only the server writes. */
    public Path serve() {
        return root.resolve("serve");
    }

    public Path sessionNotes() {
        return serve().resolve("sessions");
    }

    /** Gives agents the stores. The folder may lie in their workspace, and it holds rules and names programs. */
    public Tandem.Builder wire(Tandem.Builder builder) {
        return builder.sessions(sessions)
                .memory(memory)
                .protect(root.resolve("storage"))
                .protect(serve())
                .protect(fleet())
                .runDirectory(root.resolve("runs"));
    }

    /** Deletes a session with its own memories. Returns whether there was one. */
    public boolean deleteSession(String id) {
        boolean deleted = sessions.delete(id);
        if (deleted) {
            memory.clear(MemoryScope.session(id));
        }
        return deleted;
    }
}
