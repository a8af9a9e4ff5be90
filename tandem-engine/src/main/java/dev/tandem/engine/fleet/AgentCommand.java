package dev.tandem.engine.fleet;

import dev.tandem.core.fleet.AgentEvent;
import dev.tandem.core.fleet.AgentStatus;
import dev.tandem.core.fleet.CliAgent;
import dev.tandem.core.fleet.Fleet;
import dev.tandem.core.fleet.TurnOutcome;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import picocli.CommandLine.Parameters;

/** A command about one agent. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class AgentCommand extends Subcommand {
    static final int PAGE = 512;
    static final Duration POLL = Duration.ofMillis(100);

    private static final int NEEDS_APPROVAL = 3;

    @Parameters(index = "0", paramLabel = "ID", description = "The agent.")
    String id;

    /**
     * Prints the agent's words to stdout and its doings to stderr, until the turn ends and whatever it delegated is
     * dealt with. Returns 0 if the last turn was completed.
     */
    final int follow(Hosting hosting, long after, Optional<String> turnId) throws IOException, InterruptedException {
        long seen = after;
        boolean ended = turnId.isEmpty();
        boolean untilSettled = turnId.isEmpty();
        int code = 0;
        while (true) {
            CliAgent agent = hosting.fleet().agent(id);
            for (AgentEvent event : agent.events().await(seen, PAGE, POLL)) {
                seen = event.sequence();
                if (ended ? !untilSettled : !event.turnId().equals(turnId)) {
                    continue;
                }
                show(event);
                untilSettled |= event instanceof AgentEvent.Delegated;
                if (event instanceof AgentEvent.TurnEnded end) {
                    ended = true;
                    code = end.outcome() == TurnOutcome.COMPLETED ? 0 : 1;
                }
            }
            AgentStatus status = agent.status();
            boolean caughtUp = status.lastSequence() <= seen;
            if (ended && (!untilSettled || (caughtUp && status.isSettled()))) {
                return code;
            }
            if (caughtUp && status.needsRestart()) {
                note("The message waits until the agent is restarted: "
                        + status.error().orElse(""));
                return 1;
            }
            if (caughtUp && asksForApproval(hosting.fleet(), status)) {
                return NEEDS_APPROVAL;
            }
            hosting.giveWay();
        }
    }

    private void show(AgentEvent event) {
        if (event instanceof AgentEvent.Text text && event.parentCallId().isEmpty()) {
            print(text.text());
        } else if (!(event instanceof AgentEvent.TurnStarted || event instanceof AgentEvent.ApprovalRequested)) {
            TerminalText.line(event).ifPresent(this::note);
        }
    }

    /** Tells of a request by the agent, or by one of its team that it waits for. */
    private boolean asksForApproval(Fleet fleet, AgentStatus agent) {
        for (AgentEvent.ApprovalRequested request : agent.pendingApprovals()) {
            TerminalText.line(request).ifPresent(this::note);
            note("Answer with: tandem-engine fleet answer %s %s allow|deny"
                    .formatted(agent.id(), request.approvalId()));
        }
        return !agent.pendingApprovals().isEmpty()
                || (agent.openTasks() > 0
                        && fleet.agents().stream()
                                .map(CliAgent::status)
                                .filter(other -> other.spec().bossId().equals(Optional.of(agent.id())))
                                .anyMatch(worker -> asksForApproval(fleet, worker)));
    }
}
