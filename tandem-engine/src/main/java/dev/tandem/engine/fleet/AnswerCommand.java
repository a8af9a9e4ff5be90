package dev.tandem.engine.fleet;

import dev.tandem.core.fleet.CliAgent;
import java.io.IOException;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "answer", description = "Answers a request for approval, and follows the agent as send does.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class AnswerCommand extends AgentCommand {
    @Parameters(index = "1", paramLabel = "APPROVAL")
    private String approval;

    @Parameters(index = "2", paramLabel = "allow|deny")
    private String decision;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (!decision.equalsIgnoreCase("allow") && !decision.equalsIgnoreCase("deny")) {
            throw new IllegalArgumentException("The answer is '%s'; expected allow or deny".formatted(decision));
        }
        try (Hosting hosting = host()) {
            CliAgent agent = hosting.fleet().agent(id);
            long before = agent.events().lastSequence();
            agent.answer(approval, decision.equalsIgnoreCase("allow"));
            return follow(hosting, before, Optional.empty());
        }
    }
}
