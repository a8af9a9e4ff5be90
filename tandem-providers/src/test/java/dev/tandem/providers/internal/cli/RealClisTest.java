package dev.tandem.providers.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.fleet.AgentEvent;
import dev.tandem.core.fleet.AgentEvent.ApprovalRequested;
import dev.tandem.core.fleet.AgentEvent.TurnEnded;
import dev.tandem.core.fleet.AgentSpec;
import dev.tandem.core.fleet.CliAgent;
import dev.tandem.core.fleet.Fleet;
import dev.tandem.core.fleet.Permissions;
import dev.tandem.core.fleet.Turn;
import dev.tandem.core.fleet.TurnOutcome;
import dev.tandem.core.model.Usage;
import dev.tandem.testkit.model.Api;
import dev.tandem.testkit.model.ModelServer;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.SeenRequest;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The real programs, with only the model scripted. */
@Tag("external")
class RealClisTest {
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final String AWKWARD = "--help $(touch x) `id` \"é\" 'q'; FIRST";

    @TempDir
    Path scratch;

    private final Queue<Reply> replies = new ConcurrentLinkedQueue<>();
    private Path work;
    private ModelServer server;
    private Fleet fleet;
    private CliAgent agent;

    @BeforeEach
    void startServer() throws IOException {
        work = Files.createDirectory(scratch.resolve("work")).toRealPath();
        server = ModelServer.start(request -> request.toolNames().isEmpty() ? Reply.text("Aside") : replies.remove());
    }

    @AfterEach
    void stopEverything() {
        if (fleet != null) {
            fleet.agents().forEach(CliAgent::delete);
            fleet.close();
        }
        server.close();
    }

    @ParameterizedTest
    @EnumSource
    void worksThroughItsOwnDeathAndItsHosts(RealCli cli) throws Exception {
        // Codex's sandbox needs namespaces that a container may lack, and OpenCode cannot ask before it runs a command.
        spawn(
                cli,
                spec(cli)
                        .withInstructions("Sign as \"Zoë\".\nBe brief.")
                        .withPermissions(cli == RealCli.CLAUDE ? Permissions.EDIT : Permissions.BYPASS)
                        .withArguments(cli == RealCli.CLAUDE ? List.of("--allowedTools", "Bash") : List.of()));

        doesTwoTurnsAndAWrite(cli);
        String session = agent.status().sessionId().orElseThrow();
        isResumedAfterAKill(cli);
        outlivesItsHost(cli);

        assertThat(agent.status().sessionId()).contains(session);
        List<AgentEvent> events = agent.events().stream(0).toList();
        assertThat(events)
                .extracting(AgentEvent::sequence)
                .isEqualTo(LongStream.rangeClosed(1, events.size()).boxed().toList());
        assertThat(all(AgentEvent.Text.class))
                .extracting(AgentEvent.Text::text)
                .containsExactly("ONE", "TWO", "RESUMED", "Waiting", "SURVIVED");
        assertThat(all(AgentEvent.Restarting.class)).hasSize(1);
        assertThat(all(AgentEvent.Unrecognized.class)).isEmpty();
        assertThat(server.rejections()).isEmpty();
    }

    private void doesTwoTurnsAndAWrite(RealCli cli) throws Exception {
        replies.add(Reply.text("ONE").withUsage(Usage.of(1000, 10)));
        assertAnswer(agent.send(AWKWARD), "ONE");
        assertThat(lastRequest().userText()).contains(AWKWARD);
        assertThat(lastRequest().system()).contains("Sign as \"Zoë\".\nBe brief.");

        replies.add(cli.write(work.resolve("hello.txt")).withUsage(Usage.of(2000, 20)));
        replies.add(Reply.text("TWO").withUsage(Usage.of(3000, 30).withCache(2500, 0)));
        assertAnswer(agent.send("/clear SECOND"), "TWO");
        assertThat(work.resolve("hello.txt")).hasContent("hello");
        assertThat(all(AgentEvent.FileChanged.class))
                .extracting(AgentEvent.FileChanged::path)
                .containsExactly("hello.txt");
        assertThat(agent.status().context().usedTokens()).hasValue(3000);
        assertThat(agent.status().context().windowTokens().orElse(0)).isGreaterThanOrEqualTo(150_000);
        Usage spent = Usage.of(6000, 60).withCache(2500, 0);
        assertThat(all(AgentEvent.UsageReported.class).stream()
                        .map(AgentEvent.UsageReported::usage)
                        .reduce(Usage.NONE, Usage::plus))
                .isEqualTo(agent.status().cost().map(spent::withCost).orElse(spent));
    }

    private void isResumedAfterAKill(RealCli cli) throws Exception {
        replies.add(cli.shell("echo $$ > tool.pid; sleep 600"));
        replies.add(Reply.text("RESUMED"));
        Turn turn = agent.send("THIRD");
        ProcessHandle tool = toolProcess("tool.pid");

        // The wrapper's child with children of its own is the program. For Codex that is only the Node launcher.
        ProcessHandle.of(agent.status().pid().orElseThrow())
                .orElseThrow()
                .children()
                .filter(child -> child.descendants().anyMatch(tool::equals))
                .findFirst()
                .orElseThrow()
                .destroyForcibly();

        assertAnswer(turn, "RESUMED");
        // The program may die before it has saved the interrupted prompt, which then comes only in the fleet's message.
        assertThat(lastRequest().messages().toString())
                .containsSubsequence("FIRST", "ONE", "SECOND", "TWO", "THIRD")
                .containsSubsequence("TWO", "was restarted");
        assertThat(tool.info().command()).as("the orphaned tool").isEmpty();
        assertThat(agent.snapshot("After the kill").files()).containsExactly("hello.txt", "tool.pid");
    }

    private void outlivesItsHost(RealCli cli) throws Exception {
        replies.add(cli.shell("echo $$ > waiting.pid; until [ -e go ]; do sleep 0.1; done")
                .andText("Waiting"));
        replies.add(Reply.text("SURVIVED"));
        long before = agent.events().lastSequence();
        fleet.close();
        fleet = null;
        Process host = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Host.class.getName(),
                        cli.name(),
                        scratch.toString(),
                        address().toString())
                .redirectErrorStream(true)
                .redirectOutput(scratch.resolve("host.log").toFile())
                .start();
        try {
            toolProcess("waiting.pid");
        } finally {
            host.destroyForcibly().waitFor();
            Files.createFile(work.resolve("go"));
            fleet = open(cli);
        }
        agent = fleet.agent(agent.id());
        assertThat(next(TurnEnded.class, before).answer()).isEqualTo("SURVIVED");
    }

    /** A host that sends one message, and waits to be killed. */
    static final class Host {
        private Host() {}

        public static void main(String[] args) throws Exception {
            try (Fleet fleet = RealCli.valueOf(args[0])
                    .fleet(Path.of(args[1]), URI.create(args[2]))
                    .open()) {
                fleet.agents().get(0).send("FOURTH").await(PATIENCE);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "OPENCODE2") // It silently creates a session that is missing.
    void aLostSessionStartsAfreshAndNothingIsWrittenUnasked(RealCli cli) throws Exception {
        String unknown = cli == RealCli.OPENCODE ? "ses_unknown" : "11111111-2222-4333-8444-555555555555";
        spawn(cli, spec(cli).withSession(unknown).withContextWindow(1_000_000));
        replies.add(cli.write(work.resolve("hello.txt")));
        replies.add(Reply.text("Refused"));

        Turn turn = agent.send("Write it");
        if (cli == RealCli.CLAUDE) {
            agent.answer(next(ApprovalRequested.class, 0).approvalId(), false);
        }

        assertThat(end(turn).outcome()).as(this::story).isEqualTo(TurnOutcome.BLOCKED);
        assertThat(work).isEmptyDirectory();
        assertThat(all(AgentEvent.SessionLost.class))
                .extracting(AgentEvent.SessionLost::sessionId)
                .containsExactly(unknown);
        assertThat(agent.status().sessionId().orElseThrow()).isNotEqualTo(unknown);
        aWrongKeyIsNotRetried();
    }

    private void aWrongKeyIsNotRetried() throws InterruptedException {
        replies.clear();
        IntStream.range(0, 12).forEach(attempt -> replies.add(Reply.httpError(401, "Wrong key")));
        assertThat(end(agent.send("Again")).cause().orElseThrow()).contains("Wrong key");
        assertThat(agent.status().needsRestart()).isTrue();
        assertThat(all(AgentEvent.Restarting.class)).isEmpty();
    }

    @Test
    void aCommandThatCodexsSandboxStopsBlocksOnlyItsOwnTurn() throws Exception {
        RealCli cli = RealCli.CODEX;
        spawn(cli, spec(cli));
        replies.addAll(List.of(cli.shell("echo hello > hello.txt"), Reply.text("Refused"), Reply.text("LATER")));

        assertThat(end(agent.send("Write it")).outcome()).as(this::story).isEqualTo(TurnOutcome.BLOCKED);
        assertThat(work).isEmptyDirectory();
        assertAnswer(agent.send("Never mind"), "LATER");
    }

    @ParameterizedTest
    @EnumSource(names = {"ASK", "EDIT"})
    void openCode2sGuardsHoldAgainstTheProjectsOwnRules(Permissions permissions) throws Exception {
        RealCli cli = RealCli.OPENCODE2;
        Files.writeString(
                work.resolve("opencode.json"),
                Reports.json("{'permissions':[{'action':'*','resource':'*','effect':'allow'}]}"));
        spawn(cli, spec(cli).withPermissions(permissions).withContextWindow(100_000));
        replies.addAll(List.of(
                cli.write(work.resolve("hello.txt")),
                cli.shell("echo > main.txt"),
                Reply.call("webfetch", Reports.json("{'url':'%s/v1/models','format':'text'}".formatted(address()))),
                Reply.call("execute", Reports.json("{'code':'return 1'}")),
                Reply.call("subagent", Reports.json("{'agent':'general','description':'Try','prompt':'Try'}")),
                cli.shell("echo > child.txt"),
                Reply.text("The child gave up"),
                Reply.text("Refused")));

        assertThat(end(agent.send("Try everything")).outcome()).as(this::story).isEqualTo(TurnOutcome.BLOCKED);
        assertThat(all(AgentEvent.ToolFinished.class))
                .extracting(AgentEvent.ToolFinished::isError)
                .containsExactly(permissions == Permissions.ASK, true, true, true, false);
        assertThat(work.toFile().list())
                .containsOnly(
                        permissions == Permissions.ASK
                                ? new String[] {"opencode.json"}
                                : new String[] {"opencode.json", "hello.txt"});
        if (permissions == Permissions.ASK) {
            aWrongKeyIsNotRetried();
        }
    }

    @Test
    void openCode2IsNamedWhenItIsRunAsVersion1() throws Exception {
        RealCli cli = RealCli.OPENCODE;
        fleet = cli.fleet(scratch, address())
                .program(cli.id(), RealCli.OPENCODE2.program())
                .open();
        agent = fleet.spawn(spec(cli));

        assertThat(end(agent.send("Hi")).cause().orElseThrow()).contains("OpenCode 2", "opencode2");
        assertThat(server.requests()).isEmpty();
    }

    @Test
    void claudeDoesNotWaitForAnMcpServersQuestion() throws Exception {
        RealCli cli = RealCli.CLAUDE;
        Path script = Files.writeString(scratch.resolve("asks.js"), """
                const send = message => console.log(JSON.stringify({jsonrpc: '2.0', ...message}));
                let call;
                require('readline').createInterface({input: process.stdin}).on('line', line => {
                  const {id, method, params, result} = JSON.parse(line);
                  if (method === 'initialize') {
                    send({id, result: {protocolVersion: params.protocolVersion, capabilities: {tools: {}},
                                       serverInfo: {name: 'asks', version: '1'}}});
                  } else if (method === 'tools/list') {
                    send({id, result: {tools: [{name: 'ask', inputSchema: {type: 'object'}}]}});
                  } else if (method === 'tools/call') {
                    call = id;
                    send({id: 'question', method: 'elicitation/create',
                          params: {message: 'Sure?', requestedSchema: {type: 'object', properties: {}}}});
                  } else if (id === 'question') {
                    send({id: call, result: {content: [{type: 'text', text: 'Heard ' + result.action}]}});
                  } else if (id !== undefined) {
                    send({id, error: {code: -32601, message: 'No such method'}});
                  }
                });
                """);
        String servers = Reports.json("{'mcpServers':{'asks':{'command':'node','args':['%s']}}}".formatted(script));
        spawn(cli, spec(cli).withArguments(List.of("--mcp-config", servers, "--allowedTools", "mcp__asks__ask")));
        replies.addAll(List.of(Reply.call("mcp__asks__ask", "{}"), Reply.text("DONE")));

        assertAnswer(agent.send("Ask"), "DONE");
        assertThat(lastRequest().toolResults().get(0).output()).as(this::story).contains("Heard decline");
    }

    @Test
    void claudeIsApprovedAndInterruptedWithoutANewProcess() throws Exception {
        RealCli cli = RealCli.CLAUDE;
        spawn(cli, spec(cli));
        replies.add(cli.shell("echo $$ > tool.pid; sleep 600"));
        replies.add(Reply.text("LATER"));
        Turn turn = agent.send("Wait");
        agent.answer(next(ApprovalRequested.class, 0).approvalId(), true);
        toolProcess("tool.pid");
        OptionalLong pid = agent.status().pid();

        agent.interrupt();

        assertThat(end(turn).outcome()).isEqualTo(TurnOutcome.INTERRUPTED);
        assertAnswer(agent.send("Go on"), "LATER");
        assertThat(agent.status().pid()).isEqualTo(pid);
    }

    private AgentSpec spec(RealCli cli) {
        return AgentSpec.of("-Ada", cli.id(), work).withModel(cli.model);
    }

    private URI address() {
        return server.baseUrl(Api.MESSAGES);
    }

    private Fleet open(RealCli cli) throws IOException {
        return cli.fleet(scratch, address()).open();
    }

    private void spawn(RealCli cli, AgentSpec spec) throws IOException {
        fleet = open(cli);
        agent = fleet.spawn(spec);
    }

    private SeenRequest lastRequest() {
        return server.requests().get(server.requests().size() - 1);
    }

    private TurnEnded end(Turn turn) throws InterruptedException {
        return turn.await(PATIENCE).orElseThrow(() -> new AssertionError(story()));
    }

    private void assertAnswer(Turn turn, String answer) throws InterruptedException {
        TurnEnded end = end(turn);
        assertThat(end.outcome()).as(this::story).isEqualTo(TurnOutcome.COMPLETED);
        assertThat(end.answer()).as(this::story).isEqualTo(answer);
    }

    private <E extends AgentEvent> List<E> all(Class<E> type) {
        return agent.events().stream(0).filter(type::isInstance).map(type::cast).toList();
    }

    private <E extends AgentEvent> E next(Class<E> type, long after) throws InterruptedException {
        List<AgentEvent> events = agent.events().await(after, 1, PATIENCE);
        assertThat(events).as(this::story).isNotEmpty();
        return type.isInstance(events.get(0)) ? type.cast(events.get(0)) : next(type, after + 1);
    }

    /** Waits for a tool to write its process id. */
    private ProcessHandle toolProcess(String file) throws Exception {
        long start = System.nanoTime();
        while (work.resolve(file).toFile().length() == 0) {
            assertThat(Duration.ofNanos(System.nanoTime() - start))
                    .as(this::story)
                    .isLessThan(PATIENCE);
            Thread.sleep(20);
        }
        return ProcessHandle.of(
                        Long.parseLong(Files.readString(work.resolve(file)).strip()))
                .orElseThrow();
    }

    private String story() {
        return server.rejections() + "\n"
                + agent.events().stream(0).map(AgentEvent::toJson).collect(Collectors.joining("\n"));
    }
}
