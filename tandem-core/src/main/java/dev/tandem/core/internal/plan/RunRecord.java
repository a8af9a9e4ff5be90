package dev.tandem.core.internal.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.internal.files.AtomicFiles;
import dev.tandem.core.internal.files.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/** A planning run's folder: its status, its blackboard and its artifacts. A file that cannot be written is a warning. */
public final class RunRecord {
    private static final int VERSION = 1;

    private final Path folder;
    private final Consumer<String> warn;
    private final ObjectNode blackboard;

    public RunRecord(Path runs, String runId, String sessionId, Consumer<String> warn) {
        this.folder = runs.resolve(runId);
        this.warn = warn;
        AtomicFiles.removeAbandonedDrafts(runs);
        this.blackboard = JsonNodeFactory.instance
                .objectNode()
                .put("version", VERSION)
                .put("run_id", runId)
                .put("session_id", sessionId);
    }

    /** Where the bundle is now. */
    public Optional<Path> saveBundle(JsonNode bundle) {
        ObjectNode json =
                JsonNodeFactory.instance.objectNode().put("version", VERSION).set("bundle", bundle);
        return write(folder.resolve("artifacts"), "repo_context_bundle.json", json);
    }

    public void start(JsonNode repoContext) {
        write(folder, "blackboard.json", blackboard.set("repo_context", repoContext));
        end("running");
    }

    public void end(String status) {
        write(folder, "status.json", blackboard.deepCopy().put("status", status));
    }

    private Optional<Path> write(Path parent, String name, JsonNode json) {
        Path file = parent.resolve(name);
        try {
            Files.createDirectories(parent);
            Files.writeString(folder.resolve(".gitignore"), "*\n");
            AtomicFiles.replace(file, (json.toPrettyString() + "\n").getBytes(UTF_8), Folders.parent(folder));
            return Optional.of(file);
        } catch (IOException e) {
            warn.accept("Could not write %s: %s".formatted(file, e));
            return Optional.empty();
        }
    }
}
