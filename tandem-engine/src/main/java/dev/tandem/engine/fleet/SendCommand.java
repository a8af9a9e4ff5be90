package dev.tandem.engine.fleet;

import dev.tandem.core.fleet.AgentState;
import dev.tandem.core.fleet.AgentStatus;
import dev.tandem.core.fleet.CliAgent;
import dev.tandem.core.fleet.Turn;
import dev.tandem.engine.support.TextInput;
import java.io.IOException;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "send",
        description =
                "Sends a message and prints the answer. Exits with 1 if the turn is not completed, and 3 if it needs approval.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class SendCommand extends AgentCommand {

    @Parameters(
            index = "1",
            paramLabel = "TEXT",
            description = "The message, or - to read it from stdin. Put -- before one that starts with a dash.")
    private String text;

    @Option(names = "--no-wait", description = "Returns at once. The agent works on.")
    private boolean noWait;

    @Override
    public Integer call() throws IOException, InterruptedException {
        String message = text.equals("-") ? TextInput.fromStandardInput() : text;
        try (Hosting hosting = host()) {
            CliAgent agent = hosting.fleet().agent(id);
            long before = agent.events().lastSequence();
            Turn turn = agent.send(message);
            if (!noWait) {
                return follow(hosting, before, Optional.of(turn.id()));
            }
            // Only a host starts a turn, so stay until there is one.
            for (AgentStatus status = agent.status();
                    status.state() != AgentState.WORKING && status.queuedMessages() > 0 && !status.needsRestart();
                    status = agent.status()) {
                agent.events().await(status.lastSequence(), 1, POLL);
            }
            hosting.catchUp();
            return 0;
        }
    }
}
