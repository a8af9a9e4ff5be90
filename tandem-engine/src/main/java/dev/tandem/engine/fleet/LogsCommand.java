package dev.tandem.engine.fleet;

import dev.tandem.core.fleet.AgentEvent;
import java.io.IOException;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "logs", description = "Prints an agent's events.")
final class LogsCommand extends AgentCommand {
    @Option(names = "--after", paramLabel = "NUMBER", description = "Starts after the event with this number.")
    private long after;

    @Option(names = "--json", description = "Prints every event, as a line of JSON.")
    private boolean json;

    @Option(
            names = {"-f", "--follow"},
            description = "Goes on printing, and supervises the whole fleet meanwhile.")
    private boolean follow;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (!follow) {
            records().events(id).stream(after).forEach(this::printEvent);
            return 0;
        }
        try (Hosting hosting = host()) {
            while (true) {
                hosting.fleet().agent(id).events().await(after, PAGE, POLL).forEach(this::printEvent);
                hosting.giveWay();
            }
        }
    }

    private void printEvent(AgentEvent event) {
        after = event.sequence();
        (json ? Optional.of(event.toJson()) : TerminalText.line(event)).ifPresent(this::print);
    }
}
