package dev.tandem.core.run.internal.plan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.internal.workspace.FileNames;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What planning found, and how.
 *
 * @param text for the model; empty if nothing was found
 * @param bundle the graph's answer, if it gave one, even an empty one
 * @param error why plain discovery was used, if it was
 */
public record RepoContext(
        String text,
        Optional<JsonNode> bundle,
        Optional<String> error,
        List<String> requiredFiles,
        Optional<String> indexSource,
        Refresh refresh) {
    /** What came of refreshing the index, in the words of the record. */
    public record Refresh(String status, Optional<String> error) {}

    public boolean usedFallback() {
        return error.isPresent();
    }

    /** The {@code repo_context} record. */
    public JsonNode toJson(Optional<Path> artifact) {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("source", bundle.isPresent() ? Planner.BUNDLE : "repo_truth")
                .put("fallback_used", usedFallback())
                .put("error", error.orElse(null))
                .put("artifact_path", artifact.map(FileNames::text).orElse(null))
                .put("path_scope", Planner.SCOPE)
                .put("index_source", indexSource.orElse(null))
                .put("index_status", refresh.status())
                .put("index_error", refresh.error().orElse(null));
        requiredFiles.forEach(json.putArray("required_files")::add);
        return json;
    }
}
