package dev.tandem.engine.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.model.Model;
import dev.tandem.core.run.Policy;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.ToolRequest;
import dev.tandem.core.tool.ToolResult;
import dev.tandem.engine.serve.Sandbox;
import dev.tandem.providers.ModelProvider;
import dev.tandem.providers.Providers;
import dev.tandem.providers.Settings;
import dev.tandem.providers.mcp.McpTools;
import dev.tandem.testkit.model.Api;
import dev.tandem.testkit.model.ModelServer;
import dev.tandem.testkit.model.Reply;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Both ways at once: our adapter, on the official client, uses our server. */
class McpTest {
    private static Sandbox sandbox;
    private static McpSyncClient client;
    private static Map<String, Tool> tools;

    @BeforeAll
    static void connect(@TempDir Path scratch) throws Exception {
        sandbox = new Sandbox(scratch);
        List<String> command = Sandbox.engine("mcp", "--workspace", sandbox.project.toString());
        ServerParameters server = ServerParameters.builder(command.get(0))
                .args(command.subList(1, command.size()))
                .env(sandbox.environment)
                .build();
        client = McpClient.sync(new StdioClientTransport(server, McpJsonDefaults.getMapper()))
                .requestTimeout(Sandbox.PATIENCE)
                .initializationTimeout(Sandbox.PATIENCE)
                .build();
        tools = McpTools.of("code", client).stream()
                .collect(Collectors.toMap(tool -> tool.spec().name(), tool -> tool));
    }

    @AfterAll
    static void disconnect() {
        client.closeGracefully();
    }

    private static ToolResult call(String name, String arguments) throws InterruptedException {
        return tools.get("mcp__code__repo_" + name).execute(ToolRequest.of(arguments.replace('\'', '"')));
    }

    @Test
    void answersInShortLines() throws InterruptedException {
        assertThat(tools).hasSize(11);
        assertThat(call("symbol", "{'query': 'Cache.resize'}").output())
                .isEqualTo(Sandbox.CACHE + ":7-9 method public void resize(int entries) (in Cache)");
        assertThat(call("neighbors", "{'node_or_path': 'Clock.now', 'relation': 'calls'}")
                        .output())
                .isEqualTo(Sandbox.CACHE + ":8 Cache.resize calls Clock.now");
        assertThat(call("source", "{'symbol': 'Cache.resize'}").output()).contains("\n7\t", "clock.now()");
        assertThat(call("outline", "{}").output()).contains("Most used types:");
        assertThat(call("path", "{'from': 'Store', 'to': 'Clock.now'}").output())
                .contains("2. " + Sandbox.CACHE + ":8");
        assertThat(call("source", "{'symbol': 'Clokc'}").isError()).isTrue();
        assertThat(call("impact", "{'changed_files': ['%s']}".formatted(Sandbox.CACHE))
                        .output())
                .startsWith("Uses what changed:\n")
                .contains("Store.java:4 ");
        assertThat(call("test_targets", "{'changed_files': ['%s']}".formatted(Sandbox.CACHE))
                        .output())
                .startsWith("src/test/java/shop/CacheTest.java:");
        assertThat(call("search", "{'query': 'cache', 'limit': 1}").output()).contains("more past the limit");
        assertThat(call("search", "{'query': 'qqqq'}").output()).startsWith("None found");
        assertThat(call("neighbors", "{'node_or_path': 'Clokc'}").output())
                .contains("No file or symbol is named Clokc. Did you mean Clock");
        assertThat(call("impact", "{'changed_files': ['src/main/java/shop/Cahce.java']}")
                        .output())
                .contains("Did you mean " + Sandbox.CACHE);
        assertThat(call("update_changed_files", "{}").output()).contains("symbols are indexed");
    }

    @Test
    void quotesNoSecret() throws Exception {
        sandbox.write("secrets.yaml", "stripe: walrus\n");
        sandbox.write("pay.py", "STRIPE_PASSWORD = 'walrus'\n");

        assertThat(call("context_bundle", "{'task': 'stripe', 'required_files': ['secrets.yaml']}")
                        .output())
                .contains("STRIPE_PASSWORD = '***'", "may hold secrets")
                .doesNotContain("walrus");
    }

    @Test
    void aBundleIsLargerHereAndGivesMoreWhenAskedAgain() throws Exception {
        sandbox.write("pallets.py", "def stack_pallets(yard):\n" + "    yard.stack(next_pallet())\n".repeat(900));

        assertThat(call("context_bundle", "{'task': 'stack pallets'}").output()).hasSizeBetween(15_000, 16_000);
        assertThat(call("context_bundle", "{'task': 'stack pallets', 'seen': ['pallets.py:1-890']}")
                        .output())
                .contains("`pallets.py:1,891-901`");
    }

    @Test
    void followsEdits() throws Exception {
        sandbox.write("grüße.py", "def größe(): pass\n");
        assertThat(call("symbol", "{'query': 'größe'}").output()).startsWith("grüße.py:1 function");
    }

    @Test
    void passesErrorsOn() throws InterruptedException {
        assertThat(call("search", "{}")).matches(ToolResult::isError).asString().contains("query");
        assertThat(call("index", "{'__workspace_root': '%s'}".formatted(FileNames.prefix(sandbox.home))))
                .matches(ToolResult::isError)
                .asString()
                .contains("path denied");
        assertThat(call("search", "{'query': 'a', 'path': 'b'}"))
                .matches(ToolResult::isError)
                .asString()
                .contains("no argument");
        assertThat(call("search", "[")).matches(ToolResult::isError).asString().contains("JSON object");
    }

    @Test
    void anAgentsCallsAreUnderItsPolicy() throws InterruptedException {
        Reply calls = Reply.call("mcp__code__repo_context_bundle", "{\"task\": \"%s\"}".formatted(Sandbox.TASK))
                .andCall("mcp__code__repo_symbol", "{\"query\": \"Clock\"}");
        try (ModelServer server = ModelServer.start(calls, Reply.text("Done"))) {
            Settings settings = Settings.of(Map.of(
                    "ANTHROPIC_BASE_URL",
                    server.baseUrl(Api.MESSAGES).toString(),
                    "ANTHROPIC_API_KEY",
                    "loopback-key"));
            Model model =
                    Providers.discover().get(ModelProvider.class, "anthropic").create(settings.withModel("scripted"));
            try (Tandem tandem = Tandem.builder(model)
                    .tools(List.copyOf(tools.values()))
                    .policy(Policy.standard().allow("mcp__code__repo_context_bundle"))
                    .build()) {
                assertThat(tandem.run("Look").text()).isEqualTo("Done");
            }
            List<ToolResultPart> results = server.requests().get(1).toolResults();
            assertThat(results.get(0).output()).contains(Sandbox.CACHE);
            assertThat(results.get(1).output()).startsWith("Denied").doesNotContain("Clock.java");
        }
    }

    @Test
    void survivesBadLinesAndAnswersEveryRequestBeforeItExits() throws Exception {
        String start = """
                \uFEFF{"jsonrpc":"2.0","id":"early","method":"ping"}
                {"jsonrpc":"2.0","id":-1,"method":"tools/list"}
                {"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}\r
                {"jsonrpc":"2.0","method":"notifications/initialized"}

                not JSON
                {"neither":"this"}
                """;
        String calls = IntStream.rangeClosed(1, 40)
                .mapToObj(
                        "{\"jsonrpc\":\"2.0\",\"id\":%d,\"method\":\"tools/call\",\"params\":{\"name\":\"repo_symbol\",\"arguments\":{\"query\":\"Clock\"}}}\n"
                                ::formatted)
                .collect(Collectors.joining());
        List<String> answers = sandbox.run(
                        Sandbox.engine("mcp"), start + "[".repeat(50_000) + "\n" + "x".repeat(9 << 20) + "\n" + calls)
                .lines()
                .toList();
        assertThat(answers.get(0)).isEqualTo("{\"jsonrpc\":\"2.0\",\"id\":\"early\",\"result\":{}}");
        assertThat(answers.get(1)).contains("\"id\":-1", "-32601", "Send initialize before tools/list");
        assertThat(answers).hasSize(47).allMatch(line -> line.startsWith("{\"jsonrpc\""));
        assertThat(answers).filteredOn(line -> line.contains("Clock.java")).hasSize(40);
        assertThat(String.join("\n", answers)).contains("2025-06-18", "-32700", "-32600", "limit of 8 MB");
    }
}
