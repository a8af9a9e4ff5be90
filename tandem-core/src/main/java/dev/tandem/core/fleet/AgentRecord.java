package dev.tandem.core.fleet;

import static dev.tandem.core.internal.files.AtomicFiles.Option.DURABLE;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.fleet.internal.store.Json;
import dev.tandem.core.internal.files.AtomicFiles;
import dev.tandem.core.internal.workspace.FileNames;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;

/**
 * What is fixed when an agent is spawned.
 *
 * @param spec with its class's instructions and model filled in, so that a later edit of the class changes nothing
 */
record AgentRecord(String id, AgentSpec spec, Path program, String icon, String color, Instant created) {
    static final String FILE = "agent.json";

    private static final int VERSION = 1;

    static AgentRecord read(Path folder) throws IOException {
        return Json.read(
                folder.resolve(FILE),
                VERSION,
                json -> new AgentRecord(
                        folder.getFileName().toString(),
                        AgentSpec.fromJson(json),
                        Json.path(json, "program"),
                        Json.text(json, "icon"),
                        Json.text(json, "color"),
                        Instant.parse(Json.text(json, "created"))));
    }

    void write(Path folder) throws IOException {
        ObjectNode json = spec.toJson()
                .put("program", FileNames.text(program))
                .put("icon", icon)
                .put("color", color)
                .put("created", created.toString());
        AtomicFiles.replace(folder.resolve(FILE), Json.versioned(VERSION, json), DURABLE);
    }
}
