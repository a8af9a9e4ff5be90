package dev.tandem.providers.internal.cli;

import static dev.tandem.core.internal.text.LenientJson.text;
import static dev.tandem.providers.internal.http.WireJson.count;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.ObjectNode;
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
import org.jspecify.annotations.Nullable;

/** An {@code opencode run} process, which does one turn. It has no event for the turn's end: that is read from its exit. */
final class OpenCodeRun extends JsonRun {
    private static final String CONFIG = "OPENCODE_CONFIG_CONTENT";

    /** The variable's JSON may have comments and trailing commas. */
    private static final ObjectReader CONFIG_READER = new ObjectMapper()
            .reader()
            .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .with(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .with(JsonReadFeature.ALLOW_TRAILING_COMMA);

    private final CliRequest request;
    private final String config;
    private final List<String> stepTexts = new ArrayList<>();
    private String reason = "";
    private String refusedTool = "";
    private @Nullable JsonNode error;
    private boolean printed;

    OpenCodeRun(CliRequest request) {
        this.request = request;
        this.config = config(request);
    }

    @Override
    public List<String> arguments() {
        AgentSpec agent = request.agent();
        List<String> line = new ArrayList<>(List.of("run", "--format", "json"));
        line.addAll(List.of("--dir", agent.directory().toString()));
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
        return Map.of(CONFIG, config);
    }

    /** The host's own settings, with the instructions and the permissions added. */
    private static String config(CliRequest request) {
        ObjectNode config = hostConfig(request.environment().getOrDefault(CONFIG, ""));
        request.instructionsFile()
                .ifPresent(file -> config.withArrayProperty("instructions").add(file.toString()));
        // Left alone, it writes and runs commands unasked. Told to ask, with nobody to ask, it refuses.
        List<String> guarded = switch (request.agent().permissions()) {
            case ASK -> List.of("edit", "bash", "webfetch");
            case EDIT -> List.of("bash", "webfetch");
            case BYPASS -> List.of();
        };
        if (config.path("permission").isTextual()) {
            String rule = text(config, "permission");
            config.putObject("permission").put("*", rule);
        }
        for (String tool : guarded) {
            // The last rule that matches wins, so ours must come last.
            ObjectNode rules = config.withObjectProperty("permission");
            rules.remove(tool);
            rules.put(tool, "ask");
        }
        return config.toString();
    }

    private static ObjectNode hostConfig(String text) {
        try {
            if (CONFIG_READER.readTree(text.isBlank() ? "{}" : text) instanceof ObjectNode object) {
                return object;
            }
            throw new IllegalArgumentException(CONFIG + " is not a JSON object");
        } catch (JsonProcessingException e) {
            // The parser's message would quote the text, which may hold a key.
            throw new IllegalArgumentException(CONFIG + " is not valid JSON");
        }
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
                error = null;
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
        JsonNode metadata = state.path("metadata");
        String tool = text(part, "tool");
        boolean failed = text(state, "status").equals("error");
        out.toolStarted(text(part, "callID"), tool, json(state.path("input")));
        out.toolFinished(
                text(part, "callID"),
                text(state, failed ? "error" : "output"),
                failed || metadata.path("exit").asInt() != 0);
        if (failed) {
            refusedTool = text(state, "error").contains("rejected permission") ? tool : refusedTool;
        } else if (tool.equals("write") && metadata.has("filepath")) {
            out.fileChanged(
                    text(metadata, "filepath"),
                    metadata.path("exists").asBoolean() ? FileChange.MODIFIED : FileChange.CREATED);
        } else if (tool.equals("edit") && state.path("input").has("filePath")) {
            out.fileChanged(text(state.path("input"), "filePath"), FileChange.MODIFIED);
        }
    }

    private void stepFinished(JsonNode part, CliOutput out) {
        JsonNode tokens = part.path("tokens");
        long read = count(tokens.path("cache"), "read");
        long written = count(tokens.path("cache"), "write");
        long input = count(tokens, "input") + read + written;
        long output = count(tokens, "output") + count(tokens, "reasoning");
        if (input + output > 0) {
            out.usage(Usage.of(input, output).withCache(read, written));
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
            if (isMisconfiguration(error.path("data").path("statusCode").asInt())
                    || text(error, "name").equals("ProviderAuthError")) {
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
        } else if (stderr.contains("database is locked")) {
            out.crashed("Its database was locked by another process");
        }
    }

    private Optional<String> refusal() {
        return refusedTool.isEmpty() ? Optional.empty() : Optional.of("Permission was refused for " + refusedTool);
    }

    private static String message(JsonNode error) {
        String message = text(error.path("data"), "message");
        return text(error, "name") + (message.isEmpty() ? "" : ": " + message);
    }
}
