package dev.tandem.core.fleet;

import static dev.tandem.core.internal.files.AtomicFiles.Option.DURABLE;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.tandem.core.fleet.internal.store.Json;
import dev.tandem.core.internal.workspace.FileNames;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is fixed when an agent is spawned.
 *
 * @param spec with its class's instructions and model filled in, so that a later edit of the class changes nothing
 */
record AgentRecord(
        String id,
        AgentSpec spec,
        Path program,
        String icon,
        String color,
        Instant created,
        Optional<Worktree> worktree) {
    static final String FILE = "agent.json";

    private static final int VERSION = 2;

    /** The content of {@link #FILE}. The window is 0 if the host gave none. Version 1 has no worktree. */
    private record Stored(
            String name,
            String provider,
            String directory,

            @JsonProperty("class") @JsonSetter(nulls = Nulls.SET) @Nullable
            String className,

            @JsonSetter(nulls = Nulls.SET) @Nullable String model,
            @JsonSetter(nulls = Nulls.SET) @Nullable String boss,
            String instructions,
            Permissions permissions,
            long contextWindow,
            List<String> arguments,
            String program,
            String icon,
            String color,
            String created,
            @JsonSetter(nulls = Nulls.SET) Worktree.@Nullable Stored worktree) {}

    static AgentRecord read(Path folder) throws IOException {
        return Json.read(folder.resolve(FILE), VERSION, Stored.class, stored -> {
            AgentSpec spec = AgentSpec.of(stored.name, stored.provider, Json.path(stored.directory))
                    .withInstructions(stored.instructions)
                    .withPermissions(stored.permissions)
                    .withArguments(stored.arguments);
            spec = stored.className == null ? spec : spec.withClass(stored.className);
            spec = stored.model == null ? spec : spec.withModel(stored.model);
            spec = stored.boss == null ? spec : spec.withBoss(stored.boss);
            spec = stored.contextWindow == 0 ? spec : spec.withContextWindow(stored.contextWindow);
            return new AgentRecord(
                    folder.getFileName().toString(),
                    spec,
                    Json.path(stored.program),
                    stored.icon,
                    stored.color,
                    Instant.parse(stored.created),
                    Optional.ofNullable(stored.worktree).map(Worktree::new));
        });
    }

    void write(Path folder) throws IOException {
        Stored stored = new Stored(
                spec.name(),
                spec.provider(),
                FileNames.text(spec.directory()),
                spec.className().orElse(null),
                spec.model().orElse(null),
                spec.bossId().orElse(null),
                spec.instructions(),
                spec.permissions(),
                spec.contextWindow(),
                spec.arguments(),
                FileNames.text(program),
                icon,
                color,
                created.toString(),
                worktree.map(own -> own.stored).orElse(null));
        Json.write(folder.resolve(FILE), VERSION, stored, DURABLE);
    }
}
