package dev.tandem.engine.serve.memory;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Optional;

/** The bodies of the memory routes. The aliases are the names that {@code @frumu/tandem-client} sends. */
final class MemoryRequests {
    static final String DEFAULT_TIER = "project";

    private MemoryRequests() {}

    /** The fields that say whose memories a request means. */
    interface Scoped {
        Optional<Partition> partition();

        Optional<String> userId();

        Optional<String> sessionId();

        Optional<String> directory();

        default String tier() {
            return partition().flatMap(Partition::tier).orElse(DEFAULT_TIER);
        }
    }

    record Partition(
            @JsonProperty("org_id") Optional<String> orgId,
            @JsonProperty("workspace_id") Optional<String> workspaceId,
            @JsonProperty("project_id") Optional<String> projectId,
            Optional<String> tier) {}

    @JsonIgnoreProperties("capability")
    record Put(
            @JsonAlias("text") String content,
            List<String> tags,
            Optional<String> source,
            Optional<String> kind,
            Optional<String> classification,
            @JsonProperty("run_id") @JsonAlias("runId") Optional<String> runId,

            @JsonProperty("session_id") @JsonAlias("sessionId")
            Optional<String> sessionId,

            @JsonProperty("user_id") @JsonAlias("userId") Optional<String> userId,
            Optional<String> directory,
            Optional<Partition> partition)
            implements Scoped {}

    @JsonIgnoreProperties({"run_id", "runId", "capability"})
    record Search(
            String query,
            Optional<Long> limit,
            List<String> tags,
            @JsonProperty("read_scopes") List<String> readScopes,

            @JsonProperty("session_id") @JsonAlias("sessionId")
            Optional<String> sessionId,

            @JsonProperty("user_id") @JsonAlias("userId") Optional<String> userId,
            Optional<String> directory,
            Optional<Partition> partition)
            implements Scoped {}
}
