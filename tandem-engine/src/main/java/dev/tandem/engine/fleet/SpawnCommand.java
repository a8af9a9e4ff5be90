package dev.tandem.engine.fleet;

import dev.tandem.core.agent.AgentClasses;
import dev.tandem.core.fleet.AgentSpec;
import dev.tandem.core.fleet.AgentStatus;
import dev.tandem.core.fleet.Fleet;
import dev.tandem.core.fleet.Permissions;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "spawn", description = "Makes an agent, and prints its id.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class SpawnCommand extends Subcommand {
    @Parameters(paramLabel = "NAME", description = "A label for people.")
    private String name;

    @Option(
            names = "--provider",
            required = true,
            description = "claude, codex, opencode, opencode2, or one that a jar adds.")
    private String provider;

    @Option(
            names = "--program",
            paramLabel = "FILE",
            description = "The provider's program. Default: the one on the PATH.")
    private @Nullable Path program;

    @Option(names = "--cwd", paramLabel = "DIR", description = "Where it works. Default: the current directory.")
    private Path directory = Path.of("");

    @Option(names = "--class", paramLabel = "CLASS", description = "A built-in class, or one in DIR/.tandem/classes.")
    private @Nullable String className;

    @Option(names = "--model", description = "The model, as the program names it.")
    private @Nullable String model;

    @Option(names = "--instructions", paramLabel = "TEXT", description = "Instructions that follow the class's.")
    private String instructions = "";

    @Option(
            names = "--permissions",
            paramLabel = "LEVEL",
            description = "What it may do unasked: ask (the default), edit or bypass.")
    private Permissions permissions = Permissions.ASK;

    @Option(names = "--boss", paramLabel = "ID", description = "The agent whose team it joins.")
    private @Nullable String boss;

    @Option(
            names = "--worktree",
            negatable = true,
            description = "Gives it its own git worktree and branch. Default: only with --boss.")
    private @Nullable Boolean worktree;

    @Option(
            names = "--context-window",
            paramLabel = "TOKENS",
            description = "The model's window, if the program does not know it.")
    private @Nullable Long window;

    @Override
    public Integer call() throws IOException, InterruptedException {
        AgentSpec spec = AgentSpec.of(name, provider, directory)
                .withInstructions(instructions)
                .withPermissions(permissions);
        spec = className == null ? spec : spec.withClass(className);
        spec = model == null ? spec : spec.withModel(model);
        spec = boss == null ? spec : spec.withBoss(boss);
        spec = worktree == null ? spec : spec.withWorktree(worktree);
        spec = window == null ? spec : spec.withContextWindow(window);
        Fleet.Builder builder = builder().classes(AgentClasses.load(directory));
        if (program != null) {
            builder.program(provider, program);
        }
        try (Hosting hosting = host(builder)) {
            AgentStatus agent = hosting.fleet().spawn(spec).status();
            print(agent.id());
            agent.worktree()
                    .ifPresent(own -> note("It works in %s. Uncommitted changes are not there.".formatted(own)));
        }
        return 0;
    }
}
