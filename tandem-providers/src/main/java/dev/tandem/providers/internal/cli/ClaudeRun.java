package dev.tandem.providers.internal.cli;

import static dev.tandem.core.internal.text.LenientJson.parse;
import static dev.tandem.core.internal.text.LenientJson.text;
import static dev.tandem.providers.internal.http.WireJson.count;
import static dev.tandem.providers.internal.http.WireJson.dollars;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.fleet.AgentSpec;
import dev.tandem.core.fleet.CliOutput;
import dev.tandem.core.fleet.CliRequest;
import dev.tandem.core.fleet.FileChange;
import dev.tandem.core.fleet.TurnOutcome;
import dev.tandem.core.model.Usage;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Claude Code process. It serves many turns, taking messages, interrupts and approvals as JSON on stdin. */
final class ClaudeRun extends JsonRun {
    /** Events that only a user interface would show. None is progress: a heartbeat must not hold the watchdog off. */
    private static final Pattern QUIET_EVENTS = Pattern.compile(
            "tool_progress|tool_use_summary|control_response|keep_alive|active_goal|auth_status|prompt_suggestion");

    private static final Pattern QUIET_SYSTEM_EVENTS = Pattern.compile(
            "status|task_\\w+|hook_\\w+|\\w+_changed|control_request_progress|elicitation_complete|files_persisted"
                    + "|memory_recall|notification|plugin_install");

    private final CliRequest request;
    private String model = "";
    private boolean messageTaken;

    ClaudeRun(CliRequest request) {
        this.request = request;
    }

    @Override
    public List<String> arguments() {
        AgentSpec agent = request.agent();
        List<String> line = new ArrayList<>(List.of("-p", "--verbose"));
        line.addAll(List.of("--output-format", "stream-json", "--input-format", "stream-json"));
        line.addAll(List.of("--include-partial-messages", "--replay-user-messages"));
        line.addAll(List.of("--permission-prompt-tool", "stdio", "--permission-mode"));
        line.add(
                switch (agent.permissions()) {
                    case ASK -> "manual";
                    case EDIT -> "acceptEdits";
                    case BYPASS -> "bypassPermissions";
                });
        agent.model().ifPresent(name -> line.addAll(List.of("--model", name)));
        request.instructionsFile()
                .ifPresent(file -> line.addAll(List.of("--append-system-prompt-file", file.toString())));
        request.sessionId().ifPresent(id -> line.addAll(List.of("--resume", id)));
        line.addAll(agent.arguments());
        return line;
    }

    @Override
    public boolean servesManyTurns() {
        return true;
    }

    @Override
    public String prompt(String text) {
        ObjectNode line = JSON.objectNode().put("type", "user");
        // With a slash first it would be a command, such as /clear.
        line.putObject("message").put("role", "user").put("content", text.startsWith("/") ? "\n" + text : text);
        return line + "\n";
    }

    @Override
    public Optional<String> interrupt() {
        ObjectNode line = JSON.objectNode().put("type", "control_request");
        line.put("request_id", UUID.randomUUID().toString())
                .putObject("request")
                .put("subtype", "interrupt");
        return Optional.of(line + "\n");
    }

    @Override
    public String answer(String approvalId, String argumentsJson, boolean allow) {
        ObjectNode decision = JSON.objectNode();
        if (allow) {
            decision.put("behavior", "allow").set("updatedInput", parse(argumentsJson));
        } else {
            decision.put("behavior", "deny").put("message", "The host refused this tool call.");
        }
        return controlResponse(approvalId, "success", "response", decision);
    }

    private static String controlResponse(String requestId, String subtype, String field, JsonNode value) {
        ObjectNode line = JSON.objectNode().put("type", "control_response");
        line.putObject("response")
                .put("subtype", subtype)
                .put("request_id", requestId)
                .set(field, value);
        return line + "\n";
    }

    @Override
    boolean read(JsonNode event, CliOutput main) {
        String parent = text(event, "parent_tool_use_id");
        CliOutput out = parent.isEmpty() ? main : main.subAgent(parent);
        switch (text(event, "type")) {
            case "system" -> {
                return system(event, out);
            }
            case "control_request" -> controlRequest(text(event, "request_id"), event.path("request"), out);
            case "stream_event" -> partial(event, out);
            case "assistant" -> assistant(event.path("message"), parent.isEmpty(), out);
            case "user" -> user(event, out);
            case "result" -> result(event, out);
            case "control_cancel_request" -> out.approvalWithdrawn(text(event, "request_id"));
            case "rate_limit_event" -> rateLimit(event.path("rate_limit_info"), out);
            default -> {
                return QUIET_EVENTS.matcher(text(event, "type")).matches();
            }
        }
        return true;
    }

    private boolean system(JsonNode event, CliOutput out) {
        switch (text(event, "subtype")) {
            case "init" -> {
                model = text(event, "model");
                out.turnStarted();
                out.session(text(event, "session_id"));
            }
            case "api_retry" -> {
                out.textDiscarded();
                String status = event.path("error_status").isInt() ? ", HTTP " + event.path("error_status") : "";
                out.warning("Retry %s of %s after a failed request (%s%s)"
                        .formatted(event.path("attempt"), event.path("max_retries"), text(event, "error"), status));
            }
            case "compact_boundary" -> {
                out.progress();
                out.warning("The conversation was compacted");
                // Its own figure leaves out the system prompt and the tools.
                out.contextUsed(0);
            }
            case "permission_denied" -> out.warning(text(event, "message"));
            case "thinking_tokens" -> out.progress();
            case "model_refusal_fallback" -> {
                out.textDiscarded();
                out.warning(text(event, "content"));
                model = text(event, "scope").equals("local") ? model : text(event, "fallback_model");
            }
            case "model_refusal_no_fallback", "informational" -> out.warning(text(event, "content"));
            default -> {
                return QUIET_SYSTEM_EVENTS.matcher(text(event, "subtype")).matches();
            }
        }
        return true;
    }

    /** The program waits for an answer to every request, so each gets one. */
    private static void controlRequest(String id, JsonNode asked, CliOutput out) {
        String kind = text(asked, "subtype");
        switch (kind) {
            case "can_use_tool" -> out.approvalRequested(id, text(asked, "tool_name"), json(asked.path("input")));
            case "elicitation" -> {
                out.warning("Declined a question from the MCP server %s: %s"
                        .formatted(text(asked, "mcp_server_name"), text(asked, "message")));
                out.reply(controlResponse(
                        id, "success", "response", JSON.objectNode().put("action", "decline")));
            }
            default -> {
                out.warning("Refused a request of the unknown kind '%s'".formatted(kind));
                out.reply(controlResponse(id, "error", "error", JSON.textNode("The host does not support " + kind)));
            }
        }
    }

    /** A subscription's allowance. It is reported on every turn, and matters only when it runs short. */
    private static void rateLimit(JsonNode limit, CliOutput out) {
        if (!text(limit, "status").equals("allowed")) {
            out.warning("The subscription's %s limit is %s%s"
                    .formatted(
                            limit.path("rateLimitType").asText("usage"),
                            text(limit, "status").equals("rejected") ? "reached" : "near",
                            limit.hasNonNull("resetsAt")
                                    ? "; it resets at " + Instant.ofEpochSecond(count(limit, "resetsAt"))
                                    : ""));
        }
    }

    private static void partial(JsonNode event, CliOutput out) {
        JsonNode delta = event.path("event").path("delta");
        if (event.has("abandoned_blocks")) {
            out.textDiscarded();
        } else if (text(delta, "type").equals("text_delta")) {
            out.textDelta(text(delta, "text"));
        } else if (delta.isObject()) {
            out.progress();
        }
    }

    private static void assistant(JsonNode message, boolean mainAgent, CliOutput out) {
        // The program's own words about an error, which the result repeats.
        if (text(message, "model").equals("<synthetic>")) {
            return;
        }
        for (JsonNode block : message.path("content")) {
            switch (text(block, "type")) {
                case "text" -> out.text(text(block, "text"));
                case "tool_use" -> out.toolStarted(text(block, "id"), text(block, "name"), json(block.path("input")));
                default -> out.progress();
            }
        }
        long input = usage(message.path("usage")).inputTokens();
        if (mainAgent && input > 0) {
            out.contextUsed(input);
        }
    }

    private void user(JsonNode event, CliOutput out) {
        messageTaken |= event.path("isReplay").asBoolean() && isFromHost(event);
        for (JsonNode block : event.path("message").path("content")) {
            if (text(block, "type").equals("tool_result")) {
                out.toolFinished(
                        text(block, "tool_use_id"),
                        content(block.path("content")),
                        block.path("is_error").asBoolean());
            }
        }
        JsonNode result = event.path("tool_use_result");
        if (result.has("structuredPatch") && !text(result, "filePath").isEmpty()) {
            boolean created = text(result, "type").equals("create");
            out.fileChanged(text(result, "filePath"), created ? FileChange.CREATED : FileChange.MODIFIED);
        }
    }

    private void result(JsonNode event, CliOutput out) {
        boolean failed = event.path("is_error").asBoolean();
        String errors = event.path("errors").valueStream().map(JsonNode::asText).collect(Collectors.joining("\n"));
        if (failed && errors.contains("No conversation found")) {
            out.sessionLost();
            return;
        }
        Usage spent = usage(event.path("usage"));
        Optional<BigDecimal> total = dollars(event, "total_cost_usd").filter(cost -> cost.signum() > 0);
        if (total.isPresent()) {
            out.usage(spent, total.get());
        } else if (!spent.equals(Usage.NONE)) {
            out.usage(spent);
        }
        // The map also holds the models of sub-agents and of earlier processes.
        long window = count(event.path("modelUsage").path(model), "contextWindow");
        if (window > 0) {
            out.contextWindow(window);
        }
        String result = text(event, "result");
        String cause = Stream.of(result, errors, text(event, "subtype"))
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
        if (failed
                && (isMisconfiguration(event.path("api_error_status").asInt()) || result.startsWith("Not logged in"))) {
            out.misconfigured(cause);
        } else if (text(event, "terminal_reason").startsWith("aborted")) {
            end(event, TurnOutcome.INTERRUPTED, "", "The turn was interrupted", out);
        } else if (failed) {
            end(event, TurnOutcome.FAILED, "", cause, out);
        } else if (event.path("permission_denials").isEmpty()) {
            end(event, TurnOutcome.COMPLETED, result, "", out);
        } else {
            String tools = event.path("permission_denials")
                    .valueStream()
                    .map(denial -> text(denial, "tool_name"))
                    .distinct()
                    .collect(Collectors.joining(", "));
            end(event, TurnOutcome.BLOCKED, result, "Permission was refused for " + tools, out);
        }
    }

    /** A message can cross with a turn that the program begins by itself. Only its echo shows that it joined that turn. */
    private void end(JsonNode result, TurnOutcome outcome, String answer, String cause, CliOutput out) {
        if (messageTaken || isFromHost(result)) {
            out.turnEnded(outcome, answer, cause);
        } else {
            out.ownTurnEnded(outcome, answer, cause);
        }
        messageTaken = false;
    }

    private static boolean isFromHost(JsonNode event) {
        String kind = text(event.path("origin"), "kind");
        return kind.isEmpty() || kind.equals("human");
    }

    private static Usage usage(JsonNode usage) {
        long read = count(usage, "cache_read_input_tokens");
        long written = count(usage, "cache_creation_input_tokens");
        return Usage.of(count(usage, "input_tokens") + read + written, count(usage, "output_tokens"))
                .withCache(read, written);
    }
}
