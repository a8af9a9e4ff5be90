package dev.tandem.engine.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tandem.core.model.Usage;
import dev.tandem.core.run.Approver;
import dev.tandem.core.run.RunEvent;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.session.FileSessionStore;
import dev.tandem.engine.Invocation;
import dev.tandem.engine.Main;
import dev.tandem.testkit.model.Api;
import dev.tandem.testkit.model.ModelServer;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.Script;
import dev.tandem.testkit.model.ScriptedModel;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the program in a JVM of its own, since keys come from the environment. */
@Timeout(180)
class RunCommandTest {
    private static final String KEY = "sk-test-0123456789abcdef";
    private static final Reply WRITE = Reply.call("write", "{\"path\":\"new.txt\",\"content\":\"é\"}");

    private record Outcome(int exit, String out, String err) {}

    @TempDir
    Path home;

    private Path root;
    private ModelServer server;
    private String jars = "";

    @BeforeEach
    void makeWorkspace() throws IOException {
        root = Files.createDirectory(home.resolve("work"));
    }

    @AfterEach
    void stop() {
        if (server != null) {
            server.close();
            assertThat(server.rejections()).isEmpty();
        }
    }

    private Process start(String... arguments) throws IOException {
        List<String> line = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "run",
                "--provider",
                "anthropic",
                "--model",
                "m"));
        line.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(line)
                .directory(root.toFile())
                .redirectError(home.resolve("err").toFile());
        builder.environment().keySet().retainAll(Set.of("PATH", "Path"));
        builder.environment()
                .putAll(Map.of(
                        "HOME",
                        home.toString(),
                        "TANDEM_STATE_DIR",
                        home.resolve("state").toString()));
        builder.environment().put("TANDEM_JARS", jars);
        if (server != null) {
            builder.environment()
                    .putAll(Map.of(
                            "ANTHROPIC_BASE_URL",
                            server.baseUrl(Api.MESSAGES).toString(),
                            "ANTHROPIC_API_KEY",
                            KEY,
                            "COPY",
                            KEY,
                            "GITHUB_TOKEN",
                            "other-secret"));
        }
        return builder.start();
    }

    private Outcome run(String... arguments) throws Exception {
        Process process = start(arguments);
        process.getOutputStream().close();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Outcome(
                process.waitFor(),
                out.replace(System.lineSeparator(), "\n"),
                Files.readString(home.resolve("err")).replace(System.lineSeparator(), "\n"));
    }

    @Test
    void streamsTheAnswerAndAsksNobodyWithoutATerminal() throws Exception {
        server = ModelServer.builder().contextWindow(8000).start(Script.of(WRITE, Reply.text("I could not 😀")));
        Outcome outcome = run("--context-window", "8000", "Write it");
        assertThat(outcome).returns(0, Outcome::exit).returns("I could not 😀\n", Outcome::out);
        assertThat(outcome.err())
                .contains("nobody to ask", "give --allow write")
                .doesNotContain("SLF4J");
        assertThat(root.resolve("new.txt")).doesNotExist();
    }

    @Test
    void aKilledRunResumesUnderItsFlagsAndKeepsItsCost() throws Exception {
        Usage usage = Usage.of(100_000, 10_000);
        Reply count =
                Reply.call("bash", "{\"command\":\"echo once >> count.txt\"}").withUsage(usage);
        server = ModelServer.builder()
                .contextWindow(900_000)
                .start(Script.of(
                        count,
                        Reply.text("Thinking").thenFallSilent(),
                        WRITE.andCall("bash", "{\"command\":\"touch b.txt\"}").withUsage(usage),
                        Reply.text("Done").withUsage(usage)));
        Process killed = start("--session", "s", "--allow", "bash", "--deny", "write", "--prices", "1,10", "Go");
        assertThat(killed.getInputStream().read()).isEqualTo('T');
        killed.destroyForcibly().waitFor();

        Outcome resumed = run("--resume", "--session", "s", "--prices", "1,10", "--json");

        JsonNode json = new ObjectMapper().readTree(resumed.out());
        assertThat(List.of("/text", "/steps", "/usage/cost_usd"))
                .map(field -> json.at(field).asText())
                .containsExactly("Done", "3", "0.6");
        assertThat(json.at("/tool_calls/0/output").asText()).doesNotContain("nobody to ask");
        assertThat(root.resolve("count.txt")).hasContent("once");
        assertThat(root.resolve("b.txt")).exists();
        assertThat(root.resolve("new.txt")).doesNotExist();
    }

    @Test
    void printsOnlyTheAnswerThatFitsItsSchema() throws Exception {
        Files.writeString(root.resolve("AGENTS.md"), "Use tabs");
        Files.writeString(root.resolve("fix.json"), "\uFEFF{\"type\": \"object\",\r\n\"required\": [\"risk\"]}");
        server = ModelServer.start(Reply.text("Fixed"), Reply.text("So: {\"risk\": 2}"));
        assertThat(run("--answer-schema", "fix.json", "--instructions", "Be brief", "--attribute", "tenant=a", "Fix"))
                .returns(0, Outcome::exit)
                .returns("{\"risk\":2}\n", Outcome::out);
        assertThat(server.requests().get(0).system()).contains("Be brief", "Use tabs");
    }

    @Test
    @Tag("external")
    void theSandboxKeepsCommandsInTheWorkspace() throws Exception {
        Files.writeString(root.resolve(".env"), "hunter2");
        server = ModelServer.start(
                Reply.call("bash", "{\"command\":\"cat .env; touch in ../out; git init -q; ls -A .git\"}"),
                Reply.text("Done"));

        Outcome outcome = run("--sandbox", "--yes", "--json", "Go");

        assertThat(outcome.out())
                .contains("\"changed_files\":[\"in\"]", "Read-only")
                .doesNotContain("hunter2");
        assertThat(home.resolve("out")).doesNotExist();
    }

    @Test
    void keepsKeysOutOfToolsSessionsAndOutput() throws Exception {
        Files.writeString(root.resolve("notes.txt"), "key: " + KEY);
        server = ModelServer.start(
                Reply.call("bash", "{\"command\":\"env; cat notes.txt\"}")
                        .andCall("bash", "{\"command\":\"rm notes.txt\"}"),
                Reply.httpError(401, "Bad key " + KEY));
        Outcome outcome = run("--yes", "--deny", "bash:rm *", "--json", "--session", "s", "My key is " + KEY);
        JsonNode json = new ObjectMapper().readTree(outcome.out());
        assertThat(outcome.exit()).isEqualTo(1);
        assertThat(json.path("reason").asText()).isEqualTo("model_error");
        assertThat(json.at("/tool_calls/0/output").asText())
                .contains("HOME=", "key: [redacted]")
                .doesNotContain("API_KEY", "COPY", "other-secret");
        assertThat(json.at("/tool_calls/1/output").asText()).startsWith("Denied");
        assertThat(outcome
                        + FileSessionStore.open(home.resolve("state"))
                                .messages("s", 0)
                                .toString())
                .contains("My key is [redacted]")
                .doesNotContain(KEY);
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no POSIX permissions")
    void aPlanningRunShowsNoSecretFileAndKeepsItsStateToItself() throws Exception {
        Files.writeString(root.resolve("secrets.yaml"), "stripe: walrus\n");
        Files.writeString(root.resolve("pay.py"), "def charge_stripe(): pass\n");
        server = ModelServer.start(
                Reply.call("read", "{\"path\":\"state/storage/session/s.jsonl\"}"), Reply.text("Planned"));

        Outcome outcome = run("--agent", "plan", "--state-dir", "state", "--session", "s", "Why does stripe fail?");

        assertThat(outcome.out()).isEqualTo("Planned\n");
        assertThat(server.requests().get(0).body()).contains("charge_stripe").doesNotContain("walrus");
        assertThat(server.requests().get(1).toolResults().toString()).contains("s.jsonl may hold secrets");
        try (Stream<Path> stored = Files.walk(root.resolve("state"))) {
            assertThat(stored)
                    .anyMatch(path -> path.endsWith("repo_context_bundle.json"))
                    .allSatisfy(path -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                            .as("%s", path)
                            .endsWith("------"));
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Its bash numbers processes in its own way")
    void aSessionGoesOnAfterAKillInTheMiddleOfACommand() throws Exception {
        server = ModelServer.start(
                Reply.call("bash", "{\"command\":\"echo $$ >> p; cp p q; mv q pid; exec sleep 600\"}"),
                Reply.text("Back"));
        Process first = start("--yes", "--session", "s", "Start");
        while (!Files.exists(root.resolve("pid")) && first.isAlive()) {
            Thread.sleep(20);
        }
        ProcessHandle command = ProcessHandle.of(
                        Long.parseLong(Files.readString(root.resolve("pid")).strip()))
                .orElseThrow();
        first.destroyForcibly().waitFor();
        assertThat(run("--yes", "--session", "s", "Go on").out()).isEqualTo("Back\n");
        assertThat(server.requests().get(1).toolResults())
                .singleElement()
                .asString()
                .contains("interrupted");
        assertThat(Files.readAllLines(root.resolve("p"))).hasSize(1);
        assertThat(command.info().command()).as("the command outlived its host").isEmpty();
    }

    @Test
    void namesAMissingKey() throws Exception {
        assertThat(run("Hi")).isEqualTo(new Outcome(1, "", "Error: ANTHROPIC_API_KEY is not set\n"));
        assertThat(root).isEmptyDirectory();
    }

    @Test
    void showsTheWholeCallOnATerminalAndTakesTheAnswer() throws Exception {
        StringWriter screen = new StringWriter();
        ApprovalPrompt questions =
                new ApprovalPrompt(new BufferedReader(new StringReader("Use make\nY\n")), new PrintWriter(screen));
        ScriptedModel model =
                ScriptedModel.of(Reply.call("bash", "{\"command\":\"ls\\u001b[2K\\npwd\"}"), WRITE, Reply.text("Done"));
        try (Tandem tandem = Tandem.builder(model)
                .workspace(root)
                .approver(Approver.DEFERRED)
                .build()) {
            for (RunEvent event : tandem.start(RunRequest.of("Go")).events()) {
                if (event instanceof RunEvent.ApprovalRequested asked) {
                    questions.ask(asked.approval());
                }
            }
        }
        assertThat(screen.toString()).contains("command: ls<U+001B>[2K\n    | pwd");
        assertThat(model.requests().get(1).toolResults().get(0).output()).endsWith("Use make");
        assertThat(root.resolve("new.txt")).content(UTF_8).isEqualTo("é");
    }

    @Test
    void offersTheToolsOfAJarAndNamesAProviderThatFails() throws Exception {
        Path source = Files.writeString(home.resolve("Tickets.java"), """
                import dev.tandem.core.tool.*;
                import dev.tandem.providers.*;
                import java.nio.file.Path;
                import java.util.List;

                public class Tickets implements ToolProvider {
                    record Ticket(String id) {}
                    public String id() { return "tickets"; }
                    public List<Tool> create(Settings settings) {
                        Path folder = settings.resource(Path.class).orElseThrow().getFileName();
                        return List.of(Tools.of("close", "Closes.", Ticket.class, it -> it.id() + " of " + folder));
                    }
                    public static class Keyless extends Tickets {
                        public String id() { return "keyless"; }
                        public List<Tool> create(Settings settings) { settings.require("TRACKER_KEY"); return List.of(); }
                    }
                }
                """);
        Path classes = home.resolve("classes");
        Files.writeString(
                Files.createDirectories(classes.resolve("META-INF/services"))
                        .resolve("dev.tandem.providers.ToolProvider"),
                "Tickets\nTickets$Keyless\n");
        jars = Files.createDirectory(home.resolve("jars")).toString();
        jdk(
                "javac",
                "-proc:none",
                "-cp",
                System.getProperty("java.class.path"),
                "-d",
                classes.toString(),
                source.toString());
        jdk("jar", "cf", jars + "/tickets.jar", "-C", classes.toString(), ".");
        server = ModelServer.start(Reply.call("close", "{\"id\":\"PAY-12\"}"), Reply.text("Closed"));

        Outcome outcome = run("--allow", "close:PAY-*", "Close it");

        assertThat(outcome.out()).as(outcome.err()).isEqualTo("Closed\n");
        assertThat(outcome.err()).contains("without the tools of 'keyless'", "TRACKER_KEY is not set");
        assertThat(server.requests().get(1).toolResults().get(0).output()).isEqualTo("PAY-12 of work");

        jars = source.toString();
        assertThat(run("Again").err()).startsWith("Error: TANDEM_JARS names " + source);
    }

    private static void jdk(String tool, String... arguments) {
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--max-steps=0", "--context-window=128k", "--context-window=-1"})
    void aCountThatIsNoneIsABadFlag(String flag) {
        Invocation refused = Invocation.of(new RunCommand(), flag, "Hi");
        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("is not a whole number from 1");
    }
}
