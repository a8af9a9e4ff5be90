package dev.tandem.engine.fleet;

import dev.tandem.core.fleet.AgentEvent;
import dev.tandem.core.fleet.AgentSpec;
import dev.tandem.core.fleet.AgentStatus;
import dev.tandem.engine.support.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** How agents and their events read in a terminal. */
final class TerminalText {
    private static final int SUMMARY_CHARS = 200;

    private TerminalText() {}

    static String lower(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** A line for an event, unless it is only bookkeeping. */
    static Optional<String> line(AgentEvent event) {
        String indent = event.parentCallId().isPresent() ? "    " : "";
        return Optional.of(describe(event)).filter(text -> !text.isEmpty()).map(text -> indent + text);
    }

    private static String describe(AgentEvent event) {
        if (event instanceof AgentEvent.Text text) {
            return text.text();
        } else if (event instanceof AgentEvent.TurnStarted turn) {
            return turn.text().lines().map(line -> "> " + line).collect(Collectors.joining("\n"));
        } else if (event instanceof AgentEvent.ToolStarted tool) {
            return "[tool] " + tool.tool() + " " + summary(tool.argumentsJson());
        } else if (event instanceof AgentEvent.ToolFinished result) {
            return result.isError() ? "[tool failed] " + summary(result.output()) : "";
        } else if (event instanceof AgentEvent.FileChanged file) {
            return "[" + lower(file.change()) + "] " + file.path();
        } else if (event instanceof AgentEvent.ApprovalRequested request) {
            return Terminal.exact("[needs approval] " + request.tool() + " " + request.argumentsJson());
        } else if (event instanceof AgentEvent.ContextThreshold full) {
            return "[context] " + full.context() + "; consider a snapshot and a fresh session";
        } else if (event instanceof AgentEvent.SessionLost lost) {
            return "[session lost] " + lost.sessionId();
        } else if (event instanceof AgentEvent.Restarting restart) {
            return "[restarting] " + restart.cause();
        } else if (event instanceof AgentEvent.Delegated task) {
            return "[delegated to " + task.workerId() + "] " + summary(task.task());
        } else if (event instanceof AgentEvent.Warning warning) {
            return "[warning] " + warning.message();
        } else if (event instanceof AgentEvent.Unrecognized unknown) {
            return "[output] " + summary(unknown.line());
        } else if (event instanceof AgentEvent.TurnEnded end) {
            return "[" + lower(end.outcome()) + "]"
                    + end.cause().map(cause -> " " + cause).orElse("");
        }
        return "";
    }

    private static String summary(String text) {
        String line = text.strip().replaceAll("\\s+", " ");
        return line.codePointCount(0, line.length()) <= SUMMARY_CHARS
                ? line
                : line.substring(0, line.offsetByCodePoints(0, SUMMARY_CHARS)) + "...";
    }

    static List<List<String>> agents(List<AgentStatus> agents) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("ID", "NAME", "PROVIDER", "CLASS", "STATE", "QUEUED", "CONTEXT", "COST", "DIRECTORY"));
        for (AgentStatus agent : agents) {
            AgentSpec spec = agent.spec();
            rows.add(List.of(
                    agent.id(),
                    spec.name(),
                    spec.provider(),
                    spec.className().orElse("-"),
                    lower(agent.state()),
                    Integer.toString(agent.queuedMessages()),
                    agent.context().toString(),
                    agent.cost().map(cost -> "$" + cost.toPlainString()).orElse("-"),
                    spec.directory().toString()));
        }
        return rows;
    }
}
