package dev.tandem.providers.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.fleet.Fleet;
import dev.tandem.core.fleet.Watchdog;
import dev.tandem.providers.CliProvider;
import dev.tandem.providers.Providers;
import dev.tandem.testkit.model.Reply;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The pinned programs from npm, each set up to reach nothing but a loopback model server from a scratch home. */
enum RealCli {
    CLAUDE("claude-sonnet-5-6"),
    CODEX("scripted"),
    OPENCODE("loopback/scripted"),
    OPENCODE2("loopback/scripted");

    final String model;

    RealCli(String model) {
        this.model = model;
    }

    String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    Path program() {
        String installed = System.getenv("TANDEM_CODING_CLIS");
        assertThat(installed)
                .as("TANDEM_CODING_CLIS; source .ci/install/coding-clis.sh")
                .isNotNull();
        return Path.of(installed, this == OPENCODE2 ? id() : "", "node_modules", ".bin", id());
    }

    /** The whole environment. Its PATH holds node, and the few tools that the scripts and the programs call. */
    Fleet.Builder fleet(Path scratch, URI server) throws IOException {
        Path home = Files.createDirectories(scratch.resolve("home"));
        Map<String, String> environment = new HashMap<>(settings(home, server));
        environment.put("HOME", home.toString());
        environment.put("TMPDIR", Files.createDirectories(home.resolve("tmp")).toString());
        environment.put("PATH", tools(home.resolve("tools")).toString());
        environment.put("SHELL", "/bin/bash");
        // As if the host had been started elsewhere.
        environment.put("PWD", home.toString());
        return Fleet.builder(scratch.resolve("fleet"))
                .drivers(CliProvider.drivers(Providers.discover()))
                .program(id(), program())
                .environment(environment)
                .watchdog(Watchdog.standard().withBackOff(Duration.ofMillis(50)));
    }

    private static Path tools(Path folder) throws IOException {
        if (Files.notExists(folder)) {
            Files.createDirectories(folder);
            for (String tool : List.of("node", "bash", "sh", "env", "git", "sleep", "cat")) {
                Path found = Stream.of(System.getenv("PATH").split(":"))
                        .map(entry -> Path.of(entry, tool))
                        .filter(Files::isExecutable)
                        .findFirst()
                        .orElseThrow(() -> new AssertionError(tool + " is not installed"));
                Files.writeString(folder.resolve(tool), "#!/bin/sh\nexec '%s' \"$@\"\n".formatted(found))
                        .toFile()
                        .setExecutable(true);
            }
        }
        return folder;
    }

    private Map<String, String> settings(Path home, URI server) throws IOException {
        return switch (this) {
            case CLAUDE ->
                Map.of(
                        "ANTHROPIC_BASE_URL", server.toString(),
                        "ANTHROPIC_API_KEY", "loopback",
                        "CLAUDE_CODE_MAX_RETRIES", "0",
                        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1",
                        "DISABLE_TELEMETRY", "1",
                        "DISABLE_AUTOUPDATER", "1");
            case CODEX -> {
                Files.writeString(
                        Files.createDirectories(home.resolve(".codex")).resolve("config.toml"), """
                        model_provider = "loopback"
                        check_for_update_on_startup = false
                        analytics.enabled = false
                        features.plugins = false
                        [model_providers.loopback]
                        name = "loopback"
                        base_url = "%s/v1"
                        env_key = "LOOPBACK_KEY"
                        wire_api = "responses"
                        request_max_retries = 0
                        stream_max_retries = 0
                        """.formatted(server));
                yield Map.of("LOOPBACK_KEY", "loopback");
            }
            case OPENCODE, OPENCODE2 ->
                Map.of(
                        "OPENCODE_CONFIG_CONTENT", """
                    {"enabled_providers": ["loopback"], "share": "disabled", "provider": {"loopback": {
                      "npm": "@ai-sdk/openai-compatible",
                      "options": {"baseURL": "%s/v1", "apiKey": "loopback"},
                      "models": {"scripted": {"limit": {"context": 150000, "output": 4000}}}}}}
                    """.formatted(server),
                        "OPENCODE_DISABLE_MODELS_FETCH", "1",
                        "OPENCODE_DISABLE_AUTOUPDATE", "1",
                        "OPENCODE_DISABLE_LSP_DOWNLOAD", "1",
                        "OPENCODE_DISABLE_DEFAULT_PLUGINS", "1",
                        "npm_config_offline", "true");
        };
    }

    /** The model's call of this program's shell tool. */
    Reply shell(String command) {
        ObjectNode input = JsonRun.JSON.objectNode();
        return switch (this) {
            case CLAUDE -> Reply.call("Bash", input.put("command", command).toString());
            case CODEX ->
                Reply.call(
                        "exec_command",
                        input.put("cmd", command)
                                .put("login", false)
                                .put("yield_time_ms", 30_000)
                                .toString());
            case OPENCODE ->
                Reply.call(
                        "bash",
                        input.put("command", command).put("description", "Runs").toString());
            case OPENCODE2 -> Reply.call("shell", input.put("command", command).toString());
        };
    }

    /** The model's call of this program's own way to write a file that holds "hello". */
    Reply write(Path file) {
        ObjectNode input = JsonRun.JSON.objectNode().put("content", "hello\n");
        return switch (this) {
            case CLAUDE ->
                Reply.call("Write", input.put("file_path", file.toString()).toString());
            case CODEX ->
                shell("apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: %s\n+hello\n*** End Patch\nEOF"
                        .formatted(file.getFileName()));
            case OPENCODE ->
                Reply.call("write", input.put("filePath", file.toString()).toString());
            case OPENCODE2 ->
                Reply.call("write", input.put("path", file.toString()).toString());
        };
    }
}
