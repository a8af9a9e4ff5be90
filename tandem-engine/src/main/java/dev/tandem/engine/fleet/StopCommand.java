package dev.tandem.engine.fleet;

import dev.tandem.core.fleet.CliAgent;
import java.io.IOException;
import java.nio.file.Files;
import picocli.CommandLine.Command;

/** Stops an agent. The other commands that only act on an agent differ from it in one call. */
@Command(
        name = "stop",
        description = "Ends an agent's processes and cancels its messages. The next message resumes its session.")
class StopCommand extends AgentCommand {
    void act(CliAgent agent) {
        agent.stop();
    }

    @Override
    public final Integer call() throws IOException, InterruptedException {
        try (Hosting hosting = host()) {
            act(hosting.fleet().agent(id));
            hosting.catchUp();
        }
        return 0;
    }

    @Command(name = "interrupt", description = "Cuts an agent's turn short. Its waiting messages go ahead.")
    static final class Interrupt extends StopCommand {
        @Override
        void act(CliAgent agent) {
            if (!agent.interrupt()) {
                note("The agent is not in a turn");
            }
        }
    }

    @Command(name = "restart", description = "Clears an agent's error, and goes on with its turn in a new process.")
    static final class Restart extends StopCommand {
        @Override
        void act(CliAgent agent) {
            agent.restart();
        }
    }

    @Command(
            name = "delete",
            description = "Stops an agent and removes its records. Its snapshots and unmerged work remain.")
    static final class Delete extends StopCommand {
        @Override
        void act(CliAgent agent) {
            agent.delete();
            agent.status()
                    .worktree()
                    .filter(worktree -> Files.exists(worktree.directory()))
                    .ifPresent(worktree -> note("Its work is kept in " + worktree));
        }
    }
}
