package dev.tandem.core.run.internal.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.internal.files.AtomicFiles;
import dev.tandem.core.internal.files.Folders;
import dev.tandem.core.internal.files.StateFolders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/** A planning run's folder: its status, its blackboard and its artifacts. A file that cannot be written is a warning. */
public final class PlanningFiles {
    private static final int VERSION = 1;
    private static final String BLACKBOARD = "blackboard.json";

    private final Path folder;
    private final Consumer<String> warn;
    private final ObjectNode blackboard;

    public PlanningFiles(Path runs, String runId, String sessionId, Consumer<String> warn) {
        this.folder = runs.resolve(runId);
        this.warn = warn;
        AtomicFiles.removeAbandonedDrafts(runs);
        this.blackboard = JsonNodeFactory.instance
                .objectNode()
                .put("version", VERSION)
                .put("run_id", runId)
                .put("session_id", sessionId);
    }

    /** Marks as state the run folders that were stored without a marker. */
    public static void adoptAll(Path runs) {
        try {
            Folders.list(runs).forEach(run -> StateFolders.adopt(run, BLACKBOARD));
        } catch (IOException unreadable) {
            // Then no agent can read them either.
        }
    }

    /** Where the bundle is now. */
    public Optional<Path> saveBundle(JsonNode bundle) {
        ObjectNode json =
                JsonNodeFactory.instance.objectNode().put("version", VERSION).set("bundle", bundle);
        return write(folder.resolve("artifacts"), "repo_context_bundle.json", json);
    }

    public void start(JsonNode repoContext) {
        write(folder, BLACKBOARD, blackboard.set("repo_context", repoContext));
        end("running");
    }

    public void end(String status) {
        write(folder, "status.json", blackboard.deepCopy().put("status", status));
    }

    private Optional<Path> write(Path parent, String name, JsonNode json) {
        Path file = parent.resolve(name);
        try {
            StateFolders.create(folder);
            Folders.createPrivate(parent);
            AtomicFiles.replace(file, (json.toPrettyString() + "\n").getBytes(UTF_8), Folders.parent(folder));
            return Optional.of(file);
        } catch (IOException e) {
            warn.accept("Could not write %s: %s".formatted(file, e));
            return Optional.empty();
        }
    }
}
