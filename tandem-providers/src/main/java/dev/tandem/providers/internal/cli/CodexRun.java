package dev.tandem.providers.internal.cli;

import static dev.tandem.core.internal.text.LenientJson.text;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.core.fleet.AgentSpec;
import dev.tandem.core.fleet.CliOutput;
import dev.tandem.core.fleet.CliRequest;
import dev.tandem.core.fleet.FileChange;
import dev.tandem.core.fleet.TurnOutcome;
import dev.tandem.core.model.Usage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A {@code codex exec} process, which does one turn. */
final class CodexRun extends JsonRun {
    /** Linux refuses an argument over 128 KB, and Windows a whole command line over 32 KB. */
    private static final int MAX_OPTION_CHARS = 24_000;

    private static final Pattern STATUS = Pattern.compile("status:? (\\d{3})\\b");

    private final CliRequest request;
    private final String instructionsOption;
    private final Set<String> started = new HashSet<>();
    private final CodexRefusals refusals;
    private @Nullable CodexRollout rollout;
    private @Nullable JsonNode terminal;
    private String answer = "";

    CodexRun(CliRequest request) {
        this.request = request;
        this.refusals = new CodexRefusals(request.agent().permissions());
        String option = "developer_instructions=" + toml(request.agent().instructions());
        this.instructionsOption =
                request.agent().instructions().isEmpty() || option.length() > MAX_OPTION_CHARS ? "" : option;
    }

    @Override
    public List<String> arguments() {
        AgentSpec agent = request.agent();
        List<String> line = new ArrayList<>(List.of("exec", "--json", "--skip-git-repo-check"));
        line.addAll(List.of("-C", agent.directory().toString(), "-c", "approval_policy=\"never\"", "-s"));
        line.add(
                switch (agent.permissions()) {
                    case ASK -> "read-only";
                    case EDIT -> "workspace-write";
                    case BYPASS -> "danger-full-access";
                });
        agent.model().ifPresent(name -> line.addAll(List.of("-m", name)));
        if (!instructionsOption.isEmpty()) {
            line.addAll(List.of("-c", instructionsOption));
        }
        line.addAll(agent.arguments());
        request.sessionId().ifPresent(id -> line.addAll(List.of("resume", id)));
        line.add("-");
        return line;
    }

    /** Instructions that are too long for an option open the session instead. */
    @Override
    public String prompt(String text) {
        String instructions = request.agent().instructions();
        return instructions.isEmpty()
                        || !instructionsOption.isEmpty()
                        || request.sessionId().isPresent()
                ? text
                : "<instructions>\n" + instructions + "\n</instructions>\n\n" + text;
    }

    /** A TOML string in ASCII, which survives any locale. */
    private static String toml(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        text.codePoints().forEach(c -> {
            if (c >= ' ' && c <= '~' && c != '"' && c != '\\') {
                quoted.append((char) c);
            } else if (Character.getType(c) != Character.SURROGATE) {
                quoted.append((Character.isBmpCodePoint(c) ? "\\u%04x" : "\\U%08x").formatted(c));
            }
        });
        return quoted.append('"').toString();
    }

    @Override
    boolean read(JsonNode event, CliOutput out) {
        switch (text(event, "type")) {
            case "thread.started" -> {
                out.session(text(event, "thread_id"));
                rollout = new CodexRollout(request, text(event, "thread_id"), refusals);
            }
            case "turn.started" -> out.progress();
            case "item.started", "item.updated" -> {
                return item(event.path("item"), false, out);
            }
            case "item.completed" -> {
                boolean known = item(event.path("item"), true, out);
                measure(out);
                return known;
            }
            case "error" -> out.warning(text(event, "message"));
            case "turn.completed", "turn.failed" -> {
                terminal = event;
                out.exitExpected();
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private boolean item(JsonNode item, boolean done, CliOutput out) {
        switch (text(item, "type")) {
            case "agent_message" -> {
                if (done) {
                    answer = text(item, "text");
                    out.text(answer);
                }
            }
            case "command_execution" -> {
                tool(item, "shell", fields(item, "command"), done, text(item, "aggregated_output"), out);
                if (item.path("exit_code").asInt() != 0) {
                    refusals.readFailedCommand(text(item, "aggregated_output"));
                }
            }
            case "web_search" -> tool(item, "web_search", fields(item, "query"), done, "", out);
            case "collab_tool_call" ->
                tool(item, text(item, "tool"), fields(item, "prompt"), done, json(item.path("agents_states")), out);
            case "mcp_tool_call" -> {
                String output = content(item.path("result").path("content")) + text(item.path("error"), "message");
                tool(
                        item,
                        text(item, "server") + "." + text(item, "tool"),
                        json(item.path("arguments")),
                        done,
                        output,
                        out);
            }
            case "file_change" -> {
                tool(item, "apply_patch", fields(item, "changes"), done, "", out);
                if (done && text(item, "status").equals("completed")) {
                    item.path("changes").forEach(change -> out.fileChanged(text(change, "path"), kind(change)));
                }
            }
            case "error" -> out.warning(text(item, "message"));
            case "reasoning", "todo_list" -> out.progress();
            default -> {
                out.progress();
                return false;
            }
        }
        return true;
    }

    private void tool(JsonNode item, String name, String input, boolean done, String output, CliOutput out) {
        String id = text(item, "id");
        if (started.add(id)) {
            out.toolStarted(id, name, input);
        }
        if (done) {
            String status = text(item, "status");
            out.toolFinished(
                    id,
                    output,
                    status.equals("failed")
                            || status.equals("declined")
                            || item.path("exit_code").asInt() != 0);
        }
    }

    private static String fields(JsonNode item, String name) {
        return JSON.objectNode().set(name, item.get(name)).toString();
    }

    private static FileChange kind(JsonNode change) {
        return switch (text(change, "kind")) {
            case "add" -> FileChange.CREATED;
            case "delete" -> FileChange.DELETED;
            default -> FileChange.MODIFIED;
        };
    }

    private void measure(CliOutput out) {
        if (rollout != null) {
            rollout.measure(out);
        }
    }

    /** The turn ends only now, when the session's file is complete and the thread is free to be resumed. */
    @Override
    public void ended(OptionalInt exitCode, String stderr, CliOutput out) {
        measure(out);
        if (terminal == null) {
            if (rollout == null && request.sessionId().isPresent()) {
                failedToResume(stderr, out);
            }
            return;
        }
        // On stdout the figures are the whole thread's, so they are this turn's only if it is the first.
        Usage spent = rollout == null ? Usage.NONE : rollout.spentThisTurn();
        if (spent.equals(Usage.NONE) && request.sessionId().isEmpty()) {
            spent = CodexRollout.usage(terminal.path("usage"));
        }
        if (!spent.equals(Usage.NONE)) {
            out.usage(spent);
        }
        String cause = text(terminal.path("error"), "message");
        Matcher status = STATUS.matcher(cause);
        if (text(terminal, "type").equals("turn.completed")) {
            Optional<String> refusal = refusals.cause();
            out.turnEnded(refusal.isEmpty() ? TurnOutcome.COMPLETED : TurnOutcome.BLOCKED, answer, refusal.orElse(""));
        } else if ((status.find() && isMisconfiguration(Integer.parseInt(status.group(1))))
                || cause.startsWith("Missing environment variable")) {
            out.misconfigured(cause);
        } else {
            out.turnEnded(TurnOutcome.FAILED, answer, cause);
        }
    }

    private static void failedToResume(String stderr, CliOutput out) {
        if (stderr.contains("active writer")) {
            out.crashed("Another process is using the session");
        } else if (stderr.contains("no rollout found") || (stderr.contains("rollout") && stderr.contains("empty"))) {
            out.sessionLost();
        }
    }
}
