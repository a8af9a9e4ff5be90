package dev.tandem.providers.internal.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.fleet.CliRequest;
import java.util.List;

/** The settings that OpenCode gets in its environment: the host's own, with the instructions and permissions added. */
final class OpenCodeConfig {
    static final String VARIABLE = "OPENCODE_CONFIG_CONTENT";

    /** The variable's JSON may have comments and trailing commas. */
    private static final ObjectReader READER = new ObjectMapper()
            .reader()
            .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .with(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .with(JsonReadFeature.ALLOW_TRAILING_COMMA);

    private OpenCodeConfig() {}

    /** By default OpenCode writes and runs commands unasked. Told to ask, it refuses, since nobody can answer. */
    static String of(CliRequest request, boolean version2) {
        ObjectNode config = hostConfig(request.environment().getOrDefault(VARIABLE, ""));
        request.instructionsFile()
                .ifPresent(file -> config.withArrayProperty("instructions").add(file.toString()));
        List<String> guarded = switch (request.agent().permissions()) {
            case ASK -> List.of("edit", "bash", "webfetch");
            case EDIT -> List.of("bash", "webfetch");
            case BYPASS -> List.of();
        };
        if (config.path("permission").isTextual()) {
            String rule = config.path("permission").textValue();
            config.putObject("permission").put("*", rule);
        }
        // The last rule that matches wins, so ours come last. Version 2 reads its list after version 1's map.
        for (String tool : guarded) {
            config.withObjectProperty("permission").<ObjectNode>without(tool).put(tool, "ask");
            if (version2) {
                addRule(config, tool.equals("bash") ? "shell" : tool, "ask");
            }
        }
        if (version2 && !guarded.isEmpty()) {
            // This tool runs scripts that can fetch any URL and remove worktrees. It ignores "ask".
            addRule(config, "execute", "deny");
        }
        return config.toString();
    }

    private static void addRule(ObjectNode config, String action, String effect) {
        config.withArrayProperty("permissions")
                .addObject()
                .put("action", action)
                .put("resource", "*")
                .put("effect", effect);
    }

    private static ObjectNode hostConfig(String text) {
        try {
            if (READER.readTree(text.isBlank() ? "{}" : text) instanceof ObjectNode object) {
                return object;
            }
            throw new IllegalArgumentException(VARIABLE + " is not a JSON object");
        } catch (JsonProcessingException e) {
            // The parser's message would quote the text, which may hold a key.
            throw new IllegalArgumentException(VARIABLE + " is not valid JSON");
        }
    }
}
