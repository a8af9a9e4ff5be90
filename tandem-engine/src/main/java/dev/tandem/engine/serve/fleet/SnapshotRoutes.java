package dev.tandem.engine.serve.fleet;

import static dev.tandem.engine.serve.http.Route.Method.DELETE;
import static dev.tandem.engine.serve.http.Route.Method.GET;
import static dev.tandem.engine.serve.http.Route.Method.POST;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.fleet.CliAgent;
import dev.tandem.core.fleet.Restoration;
import dev.tandem.core.fleet.Snapshot;
import dev.tandem.core.message.Role;
import dev.tandem.engine.serve.http.Call;
import dev.tandem.engine.serve.http.Json;
import dev.tandem.engine.serve.http.Route;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Saved conversations of the fleet's agents, with the files that they touched. */
public record SnapshotRoutes(FleetHost host) {
    private record Take(Optional<String> title) {}

    private record Restore(Optional<Boolean> overwrite) {}

    private record Restored(
            List<String> restored,
            Optional<String> backupID,
            Optional<List<String>> overwritten,
            Map<String, String> failures,
            List<String> conflicts) {}

    private record Utterance(Role role, String text) {}

    public List<Route> routes() {
        return FleetHost.explained(
                Route.json(POST, "/fleet/{id}/snapshots", this::take),
                Route.json(
                        GET,
                        "/fleet/{id}/snapshots",
                        call -> list(Optional.of(host.agent(call.path("id")).id()))),
                Route.json(GET, "/snapshot", call -> list(Optional.empty())),
                Route.json(GET, "/snapshot/{id}", this::get),
                Route.json(POST, "/snapshot/{id}/restore", this::restore),
                Route.json(DELETE, "/snapshot/{id}", this::delete));
    }

    private JsonNode take(Call call) {
        CliAgent agent = host.agent(call.path("id"));
        return shape(agent.snapshot(
                call.body(Take.class).title().orElse(agent.status().spec().name())));
    }

    private List<ObjectNode> list(Optional<String> agentId) {
        return host.snapshots().stream()
                .filter(snapshot -> agentId.isEmpty() || agentId.get().equals(snapshot.agentId()))
                .map(SnapshotRoutes::shape)
                .toList();
    }

    private JsonNode get(Call call) {
        Snapshot snapshot = host.snapshot(call.path("id"));
        List<Utterance> conversation = snapshot.conversation().stream()
                .filter(message -> !message.text().isEmpty())
                .map(message -> new Utterance(message.role(), message.text()))
                .toList();
        return shape(snapshot).putPOJO("conversation", conversation);
    }

    private Restored restore(Call call) {
        Snapshot snapshot = host.snapshot(call.path("id"));
        boolean overwrite = call.body(Restore.class).overwrite().orElse(false);
        Restoration done = snapshot.restore(snapshot.directory(), path -> overwrite);
        Optional<String> backup = done.backup().map(Snapshot::id);
        return new Restored(
                done.restored(), backup, backup.map(id -> done.overwritten()), done.failures(), done.conflicts());
    }

    private Object delete(Call call) {
        host.fleet().snapshots().delete(host.snapshot(call.path("id")).id());
        return Map.of("deleted", true);
    }

    private static ObjectNode shape(Snapshot snapshot) {
        return Json.object()
                .put("id", snapshot.id())
                .put("title", snapshot.title())
                .put("agentID", snapshot.agentId())
                .put("agentName", snapshot.agentName())
                .put("cwd", snapshot.directory().toString())
                .put("createdAtMs", snapshot.created().toEpochMilli())
                .putPOJO("skippedFiles", snapshot.skippedFiles())
                .putPOJO("deletedFiles", snapshot.deletedFiles())
                .putPOJO("files", snapshot.files());
    }
}
