package dev.tandem.engine.fleet;

import dev.tandem.core.fleet.AgentEvent;
import dev.tandem.core.fleet.AgentSpec;
import dev.tandem.core.fleet.AgentStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How agents and their events read in a terminal. */
final class Wording {
    private static final int SUMMARY_CHARS = 200;

    /** What a model or a repository wrote must not steer the terminal. */
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");

    private Wording() {}

    static String safe(String text) {
        return CONTROL.matcher(text).replaceAll("");
    }

    static String lower(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** A line for an event, unless it is only bookkeeping. */
    static Optional<String> line(AgentEvent event) {
        String indent = event.parentCallId().isPresent() ? "    " : "";
        return Optional.of(describe(event)).filter(text -> !text.isEmpty()).map(text -> indent + safe(text));
    }

    private static String describe(AgentEvent event) {
        if (event instanceof AgentEvent.Text text) {
            return text.text();
        } else if (event instanceof AgentEvent.TurnStarted turn) {
            return turn.text().lines().map(line -> "> " + line).collect(Collectors.joining("\n"));
        } else if (event instanceof AgentEvent.ToolStarted tool) {
            return "[tool] " + tool.tool() + " " + summary(tool.inputJson());
        } else if (event instanceof AgentEvent.ToolFinished result) {
            return result.isError() ? "[tool failed] " + summary(result.output()) : "";
        } else if (event instanceof AgentEvent.FileChanged file) {
            return "[" + lower(file.change()) + "] " + file.path();
        } else if (event instanceof AgentEvent.ApprovalRequested request) {
            return "[needs approval] " + request.tool() + " " + request.inputJson();
        } else if (event instanceof AgentEvent.ContextThreshold full) {
            return "[context] " + full.context() + "; consider a snapshot and a fresh session";
        } else if (event instanceof AgentEvent.SessionLost lost) {
            return "[session lost] " + lost.sessionId();
        } else if (event instanceof AgentEvent.Restarting restart) {
            return "[restarting] " + restart.cause();
        } else if (event instanceof AgentEvent.Delegated task) {
            return "[delegated to " + task.workerId() + "] " + summary(task.task());
        } else if (event instanceof AgentEvent.Warning warning) {
            return "[warning] " + warning.text();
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

    static String agents(List<AgentStatus> agents) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("ID", "NAME", "PROVIDER", "CLASS", "STATE", "QUEUED", "CONTEXT", "DIRECTORY"));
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
                    spec.directory().toString()));
        }
        return table(rows);
    }

    static String table(List<List<String>> rows) {
        StringBuilder text = new StringBuilder();
        for (List<String> row : rows) {
            for (int i = 0; i < row.size() - 1; i++) {
                int column = i;
                int width = rows.stream()
                        .mapToInt(other -> other.get(column).length())
                        .max()
                        .orElse(0);
                text.append(row.get(i)).append(" ".repeat(width - row.get(i).length() + 2));
            }
            text.append(row.get(row.size() - 1)).append('\n');
        }
        return safe(text.toString());
    }
}
