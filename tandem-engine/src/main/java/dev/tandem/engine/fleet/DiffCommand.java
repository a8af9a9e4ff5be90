package dev.tandem.engine.fleet;

import dev.tandem.core.fleet.AgentStatus;
import dev.tandem.core.fleet.FleetRecords;
import dev.tandem.core.fleet.Worktree;
import picocli.CommandLine.Command;

@Command(name = "diff", description = "Prints the work in an agent's worktree, committed or not, as a patch.")
final class DiffCommand extends AgentCommand {
    @Override
    public Integer call() {
        AgentStatus agent = FleetRecords.in(folder()).agents().stream()
                .filter(status -> status.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No agent has the id '%s'".formatted(id)));
        Worktree worktree = agent.worktree()
                .orElseThrow(() -> new IllegalArgumentException("Agent %s has no worktree. It works in %s"
                        .formatted(id, agent.spec().directory())));
        note("In " + worktree);
        printPatch(worktree.changes().diff());
        return 0;
    }
}
