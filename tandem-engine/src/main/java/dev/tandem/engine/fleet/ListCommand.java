package dev.tandem.engine.fleet;

import dev.tandem.core.fleet.AgentStatus;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "list", description = "Lists the agents with their states and context meters.")
final class ListCommand extends Subcommand {
    @Override
    public Integer call() throws IOException, InterruptedException {
        List<AgentStatus> agents = records().agents();
        print(TerminalText.agents(agents));
        for (AgentStatus agent : agents) {
            agent.error().ifPresent(cause -> note(agent.id() + ": " + cause));
            agent.pendingApprovals()
                    .forEach(request -> note("%s waits for approval %s of %s"
                            .formatted(agent.id(), request.approvalId(), request.tool())));
        }
        return 0;
    }
}
