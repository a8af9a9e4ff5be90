package dev.tandem.examples;

import dev.tandem.core.fleet.AgentEvent;
import dev.tandem.core.fleet.AgentSpec;
import dev.tandem.core.fleet.CliAgent;
import dev.tandem.core.fleet.Fleet;
import dev.tandem.core.fleet.Permissions;
import dev.tandem.providers.CliProvider;
import dev.tandem.providers.Providers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;

/** A boss splits a task between a builder and a reviewer. Each of the three is a process of a coding CLI. */
public final class BossAndWorkers {
    private BossAndWorkers() {}

    public static void main(String[] args) throws InterruptedException {
        if (args.length != 4) {
            System.err.println("Usage: BossAndWorkers claude|codex|opencode PROGRAM PROJECT TASK");
            System.exit(2);
        }
        run(args[0], Path.of(args[1]), System.getenv(), Path.of(args[2]), args[3], System.out::println);
    }

    static void run(
            String provider,
            Path program,
            Map<String, String> environment,
            Path project,
            String task,
            Consumer<String> out)
            throws InterruptedException {
        try (Fleet fleet = Fleet.builder(project.resolve(".tandem/fleet"))
                .drivers(CliProvider.drivers(Providers.discover()))
                .program(provider, program)
                .environment(environment)
                .open()) {
            try {
                CliAgent boss =
                        fleet.spawn(AgentSpec.of("Grace", provider, project).withClass("boss"));
                fleet.spawn(AgentSpec.of("Ada", provider, project)
                        .withClass("builder")
                        .withPermissions(Permissions.EDIT)
                        .withBoss(boss.id()));
                fleet.spawn(AgentSpec.of("Alan", provider, project)
                        .withClass("reviewer")
                        .withBoss(boss.id()));
                fleet.agents().forEach(BossAndWorkers::refuseApprovals);

                boss.send(task);
                long seen = 0;
                while (!boss.status().isSettled() || seen < boss.events().lastSequence()) {
                    for (AgentEvent event : boss.events().await(seen, 100, Duration.ofSeconds(1))) {
                        seen = event.sequence();
                        if (event instanceof AgentEvent.Delegated order) {
                            out.accept("To "
                                    + fleet.agent(order.workerId())
                                            .status()
                                            .spec()
                                            .name() + ": " + order.task());
                        } else if (event instanceof AgentEvent.TurnEnded end) {
                            out.accept("Grace: " + end.cause().orElse(end.answer()));
                        }
                    }
                }
                // In a git repository each worker has its own worktree.
                for (CliAgent agent : fleet.agents()) {
                    agent.status()
                            .worktree()
                            .ifPresent(own -> out.accept(
                                    "In " + own + "\n" + own.changes().diff()));
                }
            } finally {
                // Closing the fleet would leave them running, for the next host. Unmerged work is kept.
                fleet.agents().forEach(CliAgent::delete);
            }
        }
    }

    /** Nobody is here to ask. */
    private static void refuseApprovals(CliAgent agent) {
        agent.events().subscribe(0, event -> {
            if (event instanceof AgentEvent.ApprovalRequested request) {
                agent.answer(request.approvalId(), false);
            }
        });
    }
}
