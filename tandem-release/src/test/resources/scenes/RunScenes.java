import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.sdk.testing.junit5.OpenTelemetryExtension;

@Timeout(240)
class RunScenes {
    @TempDir
    Path folder;

    @BeforeEach
    void forgetWhatWasPrinted() {
        printed();
    }

    /** Calls one tool, then answers with what the tool said. */
    private static Model calling(String tool, String arguments) {
        return ScriptedModel.of(request -> request.toolResults().isEmpty()
                ? Reply.call(tool, arguments)
                : Reply.text(request.toolResults().get(0).output()));
    }

    @Test
    void resuming() throws Exception {
        record Payment(String to) {}
        SessionStore store = SessionStore.inMemory();
        Tandem.Builder host = Tandem.builder(ScriptedModel.of(Reply.call("pay", "{\"to\": \"a\"}"), Reply.text("Paid")))
                .sessions(store)
                .tool(Tools.of("pay", "Pays.", Payment.class, Payment::to))
                .approver(Approver.DEFERRED);
        try (Tandem before = host.build()) {
            for (RunEvent event : before.start(RunRequest.of("Pay")).events()) {
                if (event instanceof RunEvent.ApprovalRequested) {
                    break;
                }
            }
        }
        try (Tandem tandem = host.build()) {
            // docs/reference/resuming.md java 1
        }
        assertThat(printed()).startsWith("Paid, for ");
    }

    @Test
    void aCodingAgent() throws Exception {
        String modelName = "scripted";
        // docs/reference/running-agents.md java 1
        assertThat(printed()).contains(ANSWER);
    }

    @Test
    void events() throws Exception {
        try (Tandem tandem = Tandem.builder(ScriptedModel.of(Reply.text("Added"))).build()) {
            // docs/reference/running-agents.md java 2
            assertThat(result.isCompleted()).isTrue();
            assertThat(printed()).isEqualTo("Added");
        }
    }

    @Test
    void tracing() throws Exception {
        OpenTelemetryExtension recorder = OpenTelemetryExtension.create();
        OpenTelemetry openTelemetry = recorder.getOpenTelemetry();
        Model model = ScriptedModel.of(Reply.text("It is cold"));
        // docs/reference/tracing.md java 1
        assertThat(recorder.getSpans()).map(span -> span.getName()).containsExactly("chat", "invoke_agent build");
    }

    @Test
    void aSpawnPolicy() throws Exception {
        Model model = ScriptedModel.of(request -> Reply.text(String.join(" ", request.toolNames())));
        Tandem.Builder builder = Tandem.builder(model).workspace(folder);
        // docs/reference/teams-and-planning.md java 1
        try (Tandem tandem = builder.build()) {
            assertThat(tandem.run("What can you do?").text()).contains("task");
        }
    }

    @Test
    void aSteeredRun() throws Exception {
        Path checkout = folder;
        Model model = ScriptedModel.of(request -> Reply.text("{\"summary\": \"Rounded\", \"files\": [\"Euro.java\"]}"));
        try (Tandem tandem = Tandem.builder(model).build()) {
            // docs/reference/steering.md java 1
            assertThat(fix).contains(new Fix("Rounded", Set.of(Path.of("Euro.java"))));
        }
    }

    @Test
    void aHook() throws Exception {
        Tandem.Builder builder = Tandem.builder(calling("bash", "{\"command\": \"true\"}")).workspace(folder);
        // docs/reference/steering.md java 2
        try (Tandem tandem = builder.build()) {
            assertThat(tandem.run(RunRequest.of("Go").withAttribute("trial", "yes")).text()).contains("no shell");
        }
    }

    static class Tracker {
        String close(String ticket) {
            return "Closed " + ticket;
        }
    }

    @Test
    void aHostsTool() throws Exception {
        Tracker tracker = new Tracker();
        Tandem.Builder builder = Tandem.builder(calling("close_ticket", "{\"ticket\": \"PAY-12\"}"));
        // docs/reference/tools.md java 1
        try (Tandem tandem = builder.approver(Approver.ALLOW_ALL).build()) {
            assertThat(tandem.run("Close it").text()).isEqualTo("Closed PAY-12");
        }
    }

    @Test
    void aPolicy() {
        Policy policy =
        // docs/reference/policy.md java 1
        try (Tandem tandem = Tandem.builder(calling("read", "{}")).workspace(folder).policy(policy).build()) {
            assertThat(tandem.permission("bash", "{\"command\": \"mvn test\"}")).hasToString("ALLOW");
            assertThat(tandem.permission("bash", "{\"command\": \"mvn deploy -q\"}")).hasToString("DENY");
            assertThat(tandem.permission("read", "{\"path\": \"customers/all.csv\"}")).hasToString("DENY");
        }
    }

    @Test
    void aDeferredApproval() throws Exception {
        Tandem.Builder builder = Tandem.builder(calling("write", "{\"path\": \"a.txt\", \"content\": \"Allowed\"}"));
        try (Tandem tandem = builder.workspace(folder).approver(Approver.DEFERRED).build()) {
            Run run = tandem.start(RunRequest.of("Write it"));
            while (run.pendingApprovals().isEmpty()) {
                Thread.sleep(10);
            }
            // docs/reference/policy.md java 2
            run.await();
        }
        assertThat(folder.resolve("a.txt")).hasContent("Allowed");
    }

    /** The engine's own server stands in for a tracker's. */
    @Test
    void anotherServersTools() throws Exception {
        Path program = Path.of(System.getenv("HOME"), "bin/tracker-mcp");
        Files.writeString(program, "#!/bin/sh\ntandem-engine mcp | sed -u s/repo_search/search/g\n").toFile().setExecutable(true);
        Model model = ScriptedModel.of(request -> Reply.text(String.join(" ", request.toolNames())));
        // docs/reference/mcp.md java 1
        assertThat(printed()).contains("mcp__tracker__search");
    }
}
