package dev.tandem.providers.internal.cli;

import static dev.tandem.core.internal.text.LenientJson.text;
import static dev.tandem.providers.internal.http.WireJson.count;
import static dev.tandem.providers.internal.http.WireJson.dollars;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.core.fleet.AgentSpec;
import dev.tandem.core.fleet.CliOutput;
import dev.tandem.core.fleet.CliRequest;
import dev.tandem.core.fleet.FileChange;
import dev.tandem.core.fleet.Permissions;
import dev.tandem.core.fleet.TurnOutcome;
import dev.tandem.core.model.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An {@code opencode run} process, which does one turn. It has no event for the turn's end: that is read from its exit. */
final class OpenCodeRun extends JsonRun {
    private static final Pattern REFUSAL = Pattern.compile("rejected permission|cannot ask the user for permission");

    private final CliRequest request;
    private final boolean version2;
    private final String config;
    private final List<String> stepTexts = new ArrayList<>();
    private String reason = "";
    private String refusedTool = "";
    private @Nullable JsonNode error;
    private boolean printed;

    OpenCodeRun(CliRequest request, boolean version2) {
        this.request = request;
        this.version2 = version2;
        this.config = OpenCodeConfig.of(request, version2);
    }

    @Override
    public List<String> arguments() {
        AgentSpec agent = request.agent();
        List<String> line = new ArrayList<>(List.of("run", "--format", "json"));
        // Version 2 would otherwise run tools in a shared background server, which our permissions do not reach.
        line.addAll(
                version2
                        ? List.of("--standalone")
                        : List.of("--dir", agent.directory().toString()));
        agent.model().ifPresent(name -> line.addAll(List.of("-m", name)));
        if (agent.permissions() == Permissions.BYPASS) {
            line.add("--auto");
        }
        // Without a title, a new session costs a request to make one up.
        line.addAll(request.sessionId().map(id -> List.of("-s", id)).orElse(List.of("--title=" + agent.name())));
        line.addAll(agent.arguments());
        return line;
    }

    @Override
    public Map<String, String> environment() {
        // OpenCode believes an inherited PWD over its real working directory.
        return Map.of(
                OpenCodeConfig.VARIABLE,
                config,
                "PWD",
                request.agent().directory().toString());
    }

    @Override
    boolean read(JsonNode event, CliOutput out) {
        JsonNode part = event.path("part");
        printed = true;
        if (!text(event, "type").equals("error")) {
            out.session(text(event, "sessionID"));
        }
        switch (text(event, "type")) {
            case "step_start" -> {
                reason = "";
                // Version 1 retries after an error. Version 2 does not, but may then print steps that it had missed.
                error = version2 ? error : null;
                stepTexts.clear();
                out.toolsMayRun(true);
            }
            case "text" -> {
                if (part.path("synthetic").asBoolean()) {
                    out.progress();
                } else {
                    stepTexts.add(text(part, "text"));
                    out.text(text(part, "text"));
                }
            }
            case "reasoning" -> out.progress();
            case "retry" ->
                out.warning("Retry %s after %s".formatted(event.path("attempt"), message(event.path("error"))));
            case "tool_use" -> tool(part, out);
            case "step_finish" -> stepFinished(part, out);
            case "error" -> {
                error = event.path("error");
                out.warning(message(error));
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private void tool(JsonNode part, CliOutput out) {
        JsonNode state = part.path("state");
        JsonNode metadata = version2 ? state.path("metadata").path("metadata") : state.path("metadata");
        String tool = text(part, "tool");
        String id = text(part, version2 ? "id" : "callID");
        boolean failed = text(state, "status").equals("error");
        String output = text(state, failed ? "error" : "output");
        out.toolStarted(id, tool, json(state.path("input")));
        out.toolFinished(id, output, failed || metadata.path("exit").asInt() != 0);
        String path = text(state.path("input"), version2 ? "path" : "filePath");
        if (failed) {
            refusedTool = REFUSAL.matcher(output).find() ? tool : refusedTool;
        } else if (tool.equals("write")) {
            boolean created = version2
                    ? output.startsWith("Created")
                    : !metadata.path("exists").asBoolean();
            out.fileChanged(metadata.path("filepath").asText(path), created ? FileChange.CREATED : FileChange.MODIFIED);
        } else if (tool.equals("edit") && !path.isEmpty()) {
            out.fileChanged(path, FileChange.MODIFIED);
        }
    }

    private void stepFinished(JsonNode part, CliOutput out) {
        JsonNode tokens = part.path("tokens");
        long read = count(tokens.path("cache"), "read");
        long written = count(tokens.path("cache"), "write");
        long input = count(tokens, "input") + read + written;
        long output = count(tokens, "output") + count(tokens, "reasoning");
        if (input + output > 0) {
            Usage usage = Usage.of(input, output).withCache(read, written);
            // It says 0 for a model whose price it does not know.
            out.usage(dollars(part, "cost")
                    .filter(cost -> cost.signum() > 0)
                    .map(usage::withCost)
                    .orElse(usage));
        }
        if (input > 0) {
            out.contextUsed(input);
        }
        reason = text(part, "reason");
        out.toolsMayRun(false);
        if (reason.equals("stop")) {
            out.exitExpected();
        } else if (reason.equals("unknown")) {
            out.warning("The model's answer broke off");
        }
    }

    @Override
    public void ended(OptionalInt exitCode, String stderr, CliOutput out) {
        String answer = String.join("\n", stepTexts);
        if (error != null) {
            if (isMisconfiguration(details(error)
                            .path(version2 ? "status" : "statusCode")
                            .asInt())
                    || text(error, "name").equals("ProviderAuthError")
                    || text(error, "type").equals("provider.auth")) {
                out.misconfigured(message(error));
            } else {
                out.turnEnded(TurnOutcome.FAILED, answer, message(error));
            }
        } else if (reason.equals("stop")) {
            out.turnEnded(
                    refusedTool.isEmpty() ? TurnOutcome.COMPLETED : TurnOutcome.BLOCKED,
                    answer,
                    refusal().orElse(""));
        } else if (!reason.isEmpty() && exitCode.orElse(-1) == 0) {
            out.turnEnded(
                    TurnOutcome.BLOCKED,
                    answer,
                    refusal().orElse("It stopped before its answer was finished: " + reason));
        } else if (!printed && request.sessionId().isPresent() && stderr.contains("Session not found")) {
            out.sessionLost();
        } else if (!version2 && stderr.contains("Unrecognized flag: --dir")) {
            out.misconfigured("This program is OpenCode 2. Spawn the agent with the provider opencode2.");
        } else if (stderr.contains("database is locked")) {
            out.crashed("Its database was locked by another process");
        }
    }

    private Optional<String> refusal() {
        return refusedTool.isEmpty() ? Optional.empty() : Optional.of("Permission was refused for " + refusedTool);
    }

    private String message(JsonNode error) {
        String message = text(details(error), "message");
        return text(error, version2 ? "type" : "name") + (message.isEmpty() ? "" : ": " + message);
    }

    private JsonNode details(JsonNode error) {
        return version2 ? error : error.path("data");
    }
}
