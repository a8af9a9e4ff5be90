package dev.tandem.engine.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.message.ToolResultPart;
import dev.tandem.testkit.model.Api;
import dev.tandem.testkit.model.ModelServer;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.Script;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Other people's clients, unchanged. */
@Tag("external")
class ClientsTest {
    private Sandbox sandbox;

    @BeforeEach
    void makeProject(@TempDir Path scratch) throws Exception {
        sandbox = new Sandbox(scratch);
    }

    @Test
    void curlAndTheOriginalsClientUseTheServer() throws Exception {
        try (ModelServer model = ModelServer.start(new Actor());
                Served server = Served.withModel(sandbox, model)) {
            sandbox.install("curl");
            String curls = """
                    curl -sS -X POST http://127.0.0.1:39731/tool/execute -H "Authorization: Bearer TOKEN" \\
                    -H "content-type: application/json" \\
                    -d '{"tool":"repo.index","args":{"__workspace_root":"/path/to/repo","__effective_cwd":"/path/to/repo","repo_path":"."}}'
                    curl -sS http://127.0.0.1:39731/tool/ids -H "Authorization: Bearer TOKEN"
                    """.replace("http://127.0.0.1:39731", server.url)
                    .replace("TOKEN", server.token)
                    .replace("/path/to/repo", sandbox.project.toString());
            assertThat(sandbox.run(List.of("/bin/sh", "-ec", curls)))
                    .contains("repo.index.completed", "\"repo.context_bundle\"");
            assertThat(sandbox.project.resolve(".tandem/repo-index.json")).exists();

            assertThat(sandbox.node("tandem-client.mjs", List.of(server.url, server.token)))
                    .isEqualTo("done\n");
            assertThat(sandbox.project.resolve("approved.txt")).hasContent("hello");
            assertThat(sandbox.project.resolve("rejected.txt")).doesNotExist();
        }
    }

    @Test
    void theTypeScriptMcpClientCallsTheBundleTool() throws Exception {
        assertThat(sandbox.node("mcp-client.mjs", Sandbox.engine("mcp"))).contains(Sandbox.CACHE, "public void resize");
    }

    @Test
    void claudeCodeCallsTheBundleTool() throws Exception {
        String tool = "mcp__tandem__repo_context_bundle";
        Script script = request ->
                request.toolNames().contains(tool) && request.toolResults().isEmpty()
                        ? Reply.call(tool, "{\"task\": \"%s\"}".formatted(Sandbox.TASK))
                        : Reply.text(request.toolNames() + " gave "
                                + request.toolResults().stream()
                                        .map(ToolResultPart::output)
                                        .toList());
        try (ModelServer model = ModelServer.start(script)) {
            sandbox.install("node");
            sandbox.environment.putAll(Map.of(
                    "ANTHROPIC_BASE_URL",
                    model.baseUrl(Api.MESSAGES).toString(),
                    "ANTHROPIC_API_KEY",
                    "loopback",
                    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
                    "1",
                    "DISABLE_TELEMETRY",
                    "1",
                    "DISABLE_AUTOUPDATER",
                    "1",
                    "CLAUDE_CODE_MCP_STARTUP_WAIT_MS",
                    "" + Sandbox.PATIENCE.toMillis(),
                    "MCP_TIMEOUT",
                    "" + Sandbox.PATIENCE.toMillis(),
                    "TMPDIR",
                    Files.createDirectory(sandbox.home.resolve("tmp")).toString()));
            String claude = Sandbox.installed("TANDEM_CODING_CLIS")
                    .resolve("node_modules/.bin/claude")
                    .toString();
            sandbox.run(Stream.concat(Stream.of(claude, "mcp", "add", "tandem", "--"), Sandbox.engine("mcp").stream())
                    .toList());
            assertThat(sandbox.run(
                            List.of(claude, "-p", "Why?", "--model", "claude-sonnet-4-5", "--allowedTools", tool)))
                    .contains(Sandbox.CACHE, "public void resize");
        }
    }
}
