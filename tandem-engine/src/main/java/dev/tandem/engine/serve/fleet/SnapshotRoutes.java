package dev.tandem.engine.serve.fleet;

import static dev.tandem.engine.serve.http.Route.Method.DELETE;
import static dev.tandem.engine.serve.http.Route.Method.GET;
import static dev.tandem.engine.serve.http.Route.Method.POST;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.fleet.CliAgent;
import dev.tandem.core.fleet.Restoration;
import dev.tandem.core.fleet.Snapshot;
import dev.tandem.core.message.Message;
import dev.tandem.engine.serve.http.Call;
import dev.tandem.engine.serve.http.Json;
import dev.tandem.engine.serve.http.Route;
import java.util.List;
import java.util.Optional;

/** Saved conversations of the fleet's agents, with the files that they touched. */
public record SnapshotRoutes(FleetHost host) {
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
                call.body().text("title").orElse(agent.status().spec().name())));
    }

    private JsonNode list(Optional<String> agentId) {
        List<Snapshot> snapshots = host.snapshots().stream()
                .filter(snapshot -> agentId.isEmpty() || agentId.get().equals(snapshot.agentId()))
                .toList();
        return Json.array(snapshots, SnapshotRoutes::shape);
    }

    private JsonNode get(Call call) {
        Snapshot snapshot = host.snapshot(call.path("id"));
        List<Message> spoken = snapshot.conversation().stream()
                .filter(message -> !message.text().isEmpty())
                .toList();
        return shape(snapshot)
                .set(
                        "conversation",
                        Json.array(
                                spoken,
                                message -> Json.object()
                                        .put("role", Json.lowerCase(message.role()))
                                        .put("text", message.text())));
    }

    private JsonNode restore(Call call) {
        Snapshot snapshot = host.snapshot(call.path("id"));
        boolean overwrite = call.body().flag("overwrite").orElse(false);
        Restoration restoration = snapshot.restore(snapshot.directory(), path -> overwrite);
        ObjectNode json = Json.object().set("restored", Json.texts(restoration.restored()));
        restoration
                .backup()
                .ifPresent(backup ->
                        json.put("backupID", backup.id()).set("overwritten", Json.texts(restoration.overwritten())));
        restoration.failures().forEach(json.putObject("failures")::put);
        return json.set("conflicts", Json.texts(restoration.conflicts()));
    }

    private JsonNode delete(Call call) {
        host.fleet().snapshots().delete(host.snapshot(call.path("id")).id());
        return Json.object().put("deleted", true);
    }

    private static ObjectNode shape(Snapshot snapshot) {
        ObjectNode json = Json.object()
                .put("id", snapshot.id())
                .put("title", snapshot.title())
                .put("agentID", snapshot.agentId())
                .put("agentName", snapshot.agentName())
                .put("cwd", snapshot.directory().toString())
                .put("createdAtMs", snapshot.created().toEpochMilli());
        snapshot.skippedFiles().forEach(json.putObject("skippedFiles")::put);
        json.set("deletedFiles", Json.texts(snapshot.deletedFiles()));
        return json.set("files", Json.texts(snapshot.files()));
    }
}
