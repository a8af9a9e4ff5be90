package dev.tandem.engine.serve.memory;

import static dev.tandem.engine.serve.http.Route.Method.DELETE;
import static dev.tandem.engine.serve.http.Route.Method.GET;
import static dev.tandem.engine.serve.http.Route.Method.POST;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tandem.core.memory.Memory;
import dev.tandem.core.memory.MemoryScope;
import dev.tandem.core.memory.MemoryStore;
import dev.tandem.engine.serve.http.ApiException;
import dev.tandem.engine.serve.http.Call;
import dev.tandem.engine.serve.http.ErrorCode;
import dev.tandem.engine.serve.http.Json;
import dev.tandem.engine.serve.http.Route;
import dev.tandem.engine.serve.memory.MemoryNote.Labels;
import dev.tandem.engine.serve.memory.MemoryRequests.Partition;
import dev.tandem.engine.serve.memory.MemoryRequests.Scoped;
import dev.tandem.engine.serve.session.Sessions;
import dev.tandem.engine.serve.workspace.Workspaces;
import dev.tandem.engine.support.Notes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The memory routes. A request without a {@code partition} means a folder's project memory, which its agents recall. A
 * partition is a scope of its own, unless its {@code project_id} is a workspace's root.
 */
public record MemoryRoutes(MemoryStore store, Notes notes, Workspaces workspaces, Sessions sessions) {
    private static final long DEFAULT_RESULTS = 10;
    private static final long DEFAULT_PAGE = 100;
    private static final long MAX_RESULTS = 1000;

    private record Stored(
            boolean ok,
            String id,
            boolean stored,
            String tier,
            @JsonProperty("partition_key") String partitionKey) {}

    private record Item(
            String id,
            String content,
            String text,
            @JsonProperty("partition_key") String partitionKey,
            @JsonProperty("created_at_ms") long createdAtMs,
            @JsonUnwrapped Labels labels) {}

    private record Hit(@JsonUnwrapped Item item, double score) {}

    private record Results(
            List<Hit> results,
            int count,
            @JsonProperty("scopes_used") List<String> scopesUsed,
            @JsonProperty("blocked_scopes") List<String> blockedScopes) {}

    private record Page(List<Item> items, int count, int total) {}

    private record Deleted(boolean ok, boolean deleted) {}

    public List<Route> routes() {
        return List.of(
                Route.json(POST, "/memory/put", call -> put(call.body(MemoryRequests.Put.class))),
                Route.json(POST, "/memory/search", call -> search(call.body(MemoryRequests.Search.class))),
                Route.json(GET, "/memory", this::list)
                        .withQuery("q", "limit", "offset", "user_id", "session_id", "directory"),
                Route.json(DELETE, "/memory/{id}", this::delete).withQuery("user_id", "session_id", "directory"));
    }

    private Stored put(MemoryRequests.Put request) throws IOException {
        MemoryScope scope = scope(request, request.tier());
        Labels labels = Labels.of(request);
        String id = store.put(scope, request.content()).id();
        notes.put(id, Json.tree(MemoryNote.of(scope, labels.mergedWith(labels(id)))));
        return new Stored(true, id, true, request.tier(), scope.toString());
    }

    private MemoryScope scope(Scoped request, String tier) {
        if (request.partition().isEmpty()) {
            return request.userId()
                    .map(MemoryScope::user)
                    .orElseGet(() -> MemoryScope.project(folder(request).toString()));
        }
        Partition partition = request.partition().get();
        String project = partition.projectId().orElse("");
        if (tier.equals(MemoryRequests.DEFAULT_TIER)
                && workspaces.roots().stream().map(Path::toString).anyMatch(project::equals)) {
            return MemoryScope.project(project);
        }
        List<String> key =
                List.of(partition.orgId().orElse(""), partition.workspaceId().orElse(""), project, tier);
        return MemoryScope.project(Json.object()
                .arrayNode()
                .addAll(Json.array(key, TextNode::valueOf))
                .toString());
    }

    private Path folder(Scoped request) {
        return request.directory()
                .map(workspaces::folder)
                .or(() -> request.sessionId().map(sessions::directory))
                .orElseGet(workspaces::first);
    }

    private Results search(MemoryRequests.Search request) {
        long limit = Call.inRange("limit", request.limit().orElse(DEFAULT_RESULTS), 1, MAX_RESULTS);
        List<String> tiers = request.readScopes().isEmpty() ? List.of(request.tier()) : request.readScopes();
        List<MemoryScope> scopes = Stream.concat(
                        tiers.stream().map(tier -> scope(request, tier)),
                        request.sessionId().map(MemoryScope::session).stream())
                .toList();
        List<Item> found =
                store
                        .search(scopes, request.query(), request.tags().isEmpty() ? (int) limit : Integer.MAX_VALUE)
                        .stream()
                        .map(this::item)
                        .filter(item -> item.labels().tags().containsAll(request.tags()))
                        .limit(limit)
                        .toList();
        List<Hit> hits = IntStream.range(0, found.size())
                .mapToObj(rank -> new Hit(found.get(rank), 1.0 / (rank + 1)))
                .toList();
        return new Results(hits, hits.size(), tiers, List.of());
    }

    /** The scope that the query names. Otherwise the workspaces' scopes, and those that this server has written to. */
    private Stream<MemoryScope> scopes(Call call) throws IOException {
        Optional<MemoryScope> named = call.query("user_id")
                .map(MemoryScope::user)
                .or(() -> call.query("session_id").map(MemoryScope::session))
                .or(() -> call.query("directory")
                        .map(folder ->
                                MemoryScope.project(workspaces.folder(folder).toString())));
        if (named.isPresent()) {
            return named.stream();
        }
        return Stream.concat(
                        workspaces.roots().stream().map(root -> MemoryScope.project(root.toString())),
                        notes.ids().stream().flatMap(id -> note(id).stream()).map(MemoryNote::scope))
                .distinct();
    }

    private Page list(Call call) throws IOException {
        String words = call.query("q").orElse("").toLowerCase(Locale.ROOT);
        List<Memory> all = scopes(call)
                .flatMap(scope -> store.list(scope).stream())
                .filter(memory -> memory.text().toLowerCase(Locale.ROOT).contains(words))
                .sorted(Comparator.comparing(Memory::created).reversed().thenComparing(Memory::id))
                .toList();
        List<Item> page = all.stream()
                .skip(call.number("offset", 0, Long.MAX_VALUE).orElse(0L))
                .limit(call.number("limit", 1, MAX_RESULTS).orElse(DEFAULT_PAGE))
                .map(this::item)
                .toList();
        return new Page(page, page.size(), all.size());
    }

    private Deleted delete(Call call) throws IOException {
        String id = call.path("id");
        if (scopes(call).noneMatch(scope -> store.delete(scope, id))) {
            throw new ApiException(ErrorCode.NOT_FOUND, "There is no memory '%s'".formatted(id));
        }
        notes.delete(id);
        return new Deleted(true, true);
    }

    private Optional<MemoryNote> note(String id) {
        return notes.find(id).map(json -> Json.convert(json, MemoryNote.class));
    }

    private Labels labels(String id) {
        return note(id).map(MemoryNote::labels).orElse(Labels.NONE);
    }

    private Item item(Memory memory) {
        return new Item(
                memory.id(),
                memory.text(),
                memory.text(),
                memory.scope().toString(),
                memory.created().toEpochMilli(),
                labels(memory.id()));
    }
}
