package dev.tandem.engine.serve.memory;

import static dev.tandem.engine.serve.http.Route.Method.DELETE;
import static dev.tandem.engine.serve.http.Route.Method.GET;
import static dev.tandem.engine.serve.http.Route.Method.POST;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.memory.Memory;
import dev.tandem.core.memory.MemoryScope;
import dev.tandem.core.memory.MemoryStore;
import dev.tandem.engine.serve.http.ApiException;
import dev.tandem.engine.serve.http.Call;
import dev.tandem.engine.serve.http.ErrorCode;
import dev.tandem.engine.serve.http.Fields;
import dev.tandem.engine.serve.http.Json;
import dev.tandem.engine.serve.http.Route;
import dev.tandem.engine.serve.session.Sessions;
import dev.tandem.engine.serve.store.Notes;
import dev.tandem.engine.serve.workspace.Workspaces;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Memory, in both of the wire's shapes. A request without a {@code partition} means a folder's project memory, which
 * its agents recall. A partition is a scope of its own, unless its {@code project_id} is a workspace's root.
 */
public record MemoryRoutes(MemoryStore store, Notes notes, Workspaces workspaces, Sessions sessions) {
    private static final long DEFAULT_RESULTS = 10;
    private static final long DEFAULT_PAGE = 100;
    private static final long MAX_RESULTS = 1000;
    private static final int MAX_NOTE_BYTES = 16 << 10;
    private static final String DEFAULT_TIER = "project";

    public List<Route> routes() {
        return List.of(
                Route.json(POST, "/memory/put", this::put),
                Route.json(POST, "/memory/search", this::search),
                Route.json(GET, "/memory", this::list),
                Route.json(DELETE, "/memory/{id}", this::delete));
    }

    private JsonNode put(Call call) throws IOException {
        Fields request = call.body();
        String tier = tier(request);
        MemoryScope scope = scope(request, tier);
        ObjectNode note = Json.object().put("scopeKind", scope.kind().name()).put("scopeKey", scope.key());
        ObjectNode labels = note.putObject("labels").put("tier", tier);
        request.texts("tags").ifPresent(tags -> labels.set("tags", Json.texts(tags)));
        Stream.of("source", "kind", "classification")
                .forEach(name -> request.text(name).ifPresent(text -> labels.put(name, text)));
        request.text("session_id", "sessionId").ifPresent(id -> labels.put("session_id", id));
        request.text("run_id", "runId").ifPresent(id -> labels.put("run_id", id));
        requireSmall(labels);
        Memory memory = store.put(scope, request.required("content", "text"));
        notes.find(memory.id()).ifPresent(earlier -> keep(earlier.withObjectProperty("labels"), labels));
        notes.put(memory.id(), note);
        return Json.object()
                .put("ok", true)
                .put("id", memory.id())
                .put("stored", true)
                .put("tier", tier)
                .put("partition_key", scope.toString());
    }

    /** The store merges a text that is put twice, so its tags add up, and a label that is not given again stays. */
    private static void keep(ObjectNode earlier, ObjectNode labels) {
        List<String> tags = Stream.of(earlier, labels)
                .flatMap(each -> each.path("tags").valueStream())
                .map(JsonNode::asText)
                .distinct()
                .toList();
        earlier.forEachEntry(labels::putIfAbsent);
        requireSmall(labels.set("tags", Json.texts(tags)));
    }

    private static void requireSmall(JsonNode labels) {
        if (Json.bytes(labels).length > MAX_NOTE_BYTES) {
            throw ApiException.invalid(
                    "A memory's tags and labels may take %s KB at most".formatted(MAX_NOTE_BYTES >> 10));
        }
    }

    private static String tier(Fields request) {
        return request.object("partition")
                .flatMap(partition -> partition.text("tier"))
                .orElse(DEFAULT_TIER);
    }

    private MemoryScope scope(Fields request, String tier) {
        Optional<Fields> partition = request.object("partition");
        if (partition.isEmpty()) {
            return request.text("user_id", "userId")
                    .map(MemoryScope::user)
                    .orElseGet(() -> MemoryScope.project(folder(request).toString()));
        }
        List<String> names = Stream.of("org_id", "workspace_id", "project_id")
                .map(name -> partition.get().text(name).orElse(""))
                .toList();
        String project = names.get(2);
        if (tier.equals(DEFAULT_TIER)
                && workspaces.roots().stream().map(Path::toString).anyMatch(project::equals)) {
            return MemoryScope.project(project);
        }
        return MemoryScope.project(Json.texts(names).add(tier).toString());
    }

    private Path folder(Fields request) {
        return request.text("directory")
                .map(workspaces::folder)
                .or(() -> request.text("session_id", "sessionId").map(sessions::directory))
                .orElseGet(workspaces::first);
    }

    private JsonNode search(Call call) {
        Fields request = call.body();
        String query = request.required("query");
        long limit = request.number("limit", 1, MAX_RESULTS).orElse(DEFAULT_RESULTS);
        List<String> tags = request.texts("tags").orElse(List.of());
        List<String> tiers =
                request.texts("read_scopes").filter(named -> !named.isEmpty()).orElse(List.of(tier(request)));
        List<MemoryScope> scopes = Stream.concat(
                        tiers.stream().map(tier -> scope(request, tier)),
                        request.text("session_id", "sessionId").map(MemoryScope::session).stream())
                .distinct()
                .toList();
        ObjectNode json = Json.object();
        ArrayNode results = json.putArray("results");
        store.search(scopes, query, (int) (tags.isEmpty() ? limit : MAX_RESULTS)).stream()
                .map(this::shape)
                .filter(item -> item.path("tags")
                        .valueStream()
                        .map(JsonNode::asText)
                        .toList()
                        .containsAll(tags))
                .limit(limit)
                .forEachOrdered(item -> results.add(item.put("score", 1.0 / (results.size() + 1))));
        json.put("count", results.size()).putArray("blocked_scopes");
        return json.set("scopes_used", Json.texts(tiers));
    }

    /** The workspaces' scopes, and those that anything was put in through this server. */
    private Stream<MemoryScope> knownScopes() throws IOException {
        return Stream.concat(
                        workspaces.roots().stream().map(root -> MemoryScope.project(root.toString())),
                        notes.ids().stream()
                                .flatMap(id -> notes.find(id).stream())
                                .map(MemoryRoutes::scopeOf))
                .distinct();
    }

    private static MemoryScope scopeOf(ObjectNode note) {
        return MemoryScope.of(
                MemoryScope.Kind.valueOf(note.path("scopeKind").asText()),
                note.path("scopeKey").asText());
    }

    private Stream<MemoryScope> scopesAskedFor(Call call) throws IOException {
        Optional<MemoryScope> named = call.query("user_id")
                .map(MemoryScope::user)
                .or(() -> call.query("session_id").map(MemoryScope::session))
                .or(() -> call.query("directory")
                        .map(folder ->
                                MemoryScope.project(workspaces.folder(folder).toString())));
        return named.isPresent() ? named.stream() : knownScopes();
    }

    private JsonNode list(Call call) throws IOException {
        String words = call.query("q").orElse("").toLowerCase(Locale.ROOT);
        List<Memory> all = scopesAskedFor(call)
                .flatMap(scope -> store.list(scope).stream())
                .filter(memory -> memory.text().toLowerCase(Locale.ROOT).contains(words))
                .sorted(Comparator.comparing(Memory::created).reversed().thenComparing(Memory::id))
                .toList();
        List<Memory> page = all.stream()
                .skip(call.number("offset", 0, Long.MAX_VALUE).orElse(0L))
                .limit(call.number("limit", 1, MAX_RESULTS).orElse(DEFAULT_PAGE))
                .toList();
        return Json.object()
                .put("count", page.size())
                .put("total", all.size())
                .set("items", Json.array(page, this::shape));
    }

    private JsonNode delete(Call call) throws IOException {
        String id = call.path("id");
        if (scopesAskedFor(call).noneMatch(scope -> store.delete(scope, id))) {
            throw new ApiException(ErrorCode.NOT_FOUND, "There is no memory '%s'".formatted(id));
        }
        notes.delete(id);
        return Json.object().put("ok", true).put("deleted", true);
    }

    private ObjectNode shape(Memory memory) {
        ObjectNode json = Json.object()
                .put("id", memory.id())
                .put("content", memory.text())
                .put("text", memory.text())
                .put("partition_key", memory.scope().toString())
                .put("created_at_ms", memory.created().toEpochMilli());
        json.putArray("tags");
        notes.find(memory.id()).ifPresent(note -> json.setAll(note.withObjectProperty("labels")));
        return json;
    }
}
