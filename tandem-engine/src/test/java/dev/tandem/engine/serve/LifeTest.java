package dev.tandem.engine.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.core.run.Policy;
import dev.tandem.core.run.Tandem;
import dev.tandem.engine.Main;
import dev.tandem.engine.serve.http.Route;
import dev.tandem.engine.serve.workspace.RuntimeFactory;
import dev.tandem.engine.support.BackgroundGraph;
import dev.tandem.engine.support.StateFolder;
import dev.tandem.providers.Settings;
import dev.tandem.repograph.RepoOptions;
import dev.tandem.testkit.model.Api;
import dev.tandem.testkit.model.ModelServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Starting and stopping. */
class LifeTest {
    @TempDir
    Path scratch;

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It stops the server with SIGTERM")
    void makesATokenStopsCleanlyAndComesBack() throws Exception {
        Sandbox sandbox = new Sandbox(scratch);
        String session;
        String token;
        String lastId;
        try (ModelServer model = ModelServer.start(new Actor());
                Served first = Served.withModel(sandbox, model)) {
            token = first.token;
            Path file = sandbox.home.resolve("state/serve/api-token.key");
            assertThat(token).matches("tk_[0-9a-f]{32}");
            assertThat(file).hasContent(token);
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------");
            session = first.session("{'title': 'Kept', 'sourceKind': 'bot'}");
            try (Events stream = first.run(session, "write later.txt")) {
                stream.until("permission.asked");
                assertThat(first.stop()).as(first.output()).isZero();
                JsonNode end = Events.last(stream.untilEnd());
                assertThat(end.at("/properties/status").asText()).isEqualTo("cancelled");
                lastId = end.path("frameId").asText();
            }
            assertThat(first.output().lines()).hasSize(3);
        }
        sandbox.environment.keySet().removeAll(List.of("TANDEM_PROVIDER", "TANDEM_MODEL"));
        try (ModelServer model = ModelServer.start(new Actor());
                Served second = restart(sandbox, model);
                Events stream = second.events(second.request("/global/event").header("Last-Event-ID", lastId))) {
            assertThat(second.token).isEqualTo(token);
            assertThat(second.get(session).path("sourceKind").asText()).isEqualTo("bot");
            second.post(session + "/prompt_async", Served.prompt("Hello"))
                    .isError(400, "MODEL_NOT_CONFIGURED", "--provider");
            stream.until("server.events.lost");
            answerAndResume(second, session);
        }
    }

    /** It has the model's address, but no default model. */
    private static Served restart(Sandbox sandbox, ModelServer model) throws Exception {
        sandbox.environment.put(
                "ANTHROPIC_BASE_URL", model.baseUrl(Api.MESSAGES).toString());
        return new Served(sandbox);
    }

    private static void answerAndResume(Served server, String session) throws Exception {
        assertThat(server.get("/run").findValuesAsText("status")).containsExactly("unfinished");
        String reply = "/permission/%s/reply"
                .formatted(server.get("/permission").at("/requests/0/id").asText());
        server.post(reply, "{'reply': 'once'}").ok();
        server.post(reply, "{'reply': 'reject'}").isError(404, "NOT_FOUND", "may have been answered");

        String model = "{'model': {'providerID': 'anthropic', 'modelID': 'scripted'}}";
        JsonNode run = server.post(session + "/resume", model).ok();
        try (Events stream =
                server.events(server.request(run.path("attachEventStream").asText()))) {
            List<String> messages = stream.until("session.run.finished").stream()
                    .flatMap(event -> event.at("/properties/part").findValuesAsText("messageID").stream())
                    .toList();
            assertThat(messages).isNotEmpty().isSubsetOf(server.get(session).findValuesAsText("id"));
        }
        JsonNode after = server.get(session);
        assertThat(List.of("/messages/1/parts/0/state", "/runs/0/runID", "/runs/0/reason", "/runs/0/steps"))
                .map(field -> after.at(field).asText())
                .containsExactly("completed", run.path("runID").asText(), "completed", "2");
        server.post(session + "/resume", model).isError(409, "NOTHING_TO_RESUME", "ended as COMPLETED");
    }

    @Test
    void theOpenApiDocumentHasExactlyTheRoutes() throws IOException {
        RuntimeFactory setup = new RuntimeFactory(
                new StateFolder(scratch),
                Policy.standard(),
                List.of(),
                Optional.empty(),
                Tandem::builder,
                warning -> {});
        try (BackgroundGraph graph = BackgroundGraph.open(
                        Files.createDirectory(scratch.resolve("empty")), RepoOptions.defaults(), warning -> {});
                Service service = new Service(List.of(graph), setup, warning -> {})) {
            List<Route> document = new StaticFiles().routes(Settings.of(Map.of("TANDEM_WEB_UI", "0")));
            assertThat(Stream.concat(service.routes().stream(), document.stream())
                            .map(route -> route.method() + " " + route.path()))
                    .containsExactlyInAnyOrderElementsOf(Contract.operations());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --hostname 0.0.0.0 --unsafe-no-api-token | loopback only
            --api-token a --unsafe-no-api-token      | not both
            --api-token=                             | without spaces
            --port 70000                             | from 0 to 65535
            --workspace no-such-folder               | does not exist
            """)
    void refusesFlagsThatCannotWork(String flags, String cause) {
        assertThat(refusal(flags)).contains(cause);
    }

    @Test
    void saysWhenThePortIsTaken() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Path empty = Files.createDirectory(scratch.resolve("empty"));
            assertThat(refusal("--no-cache --workspace %s --port %s".formatted(empty, taken.getLocalPort())))
                    .contains("Cannot listen on 127.0.0.1 port " + taken.getLocalPort());
        }
    }

    private String refusal(String flags) {
        StringWriter err = new StringWriter();
        String[] arguments = Stream.concat(
                        Stream.of("serve", "--state-dir", scratch.toString(), "--provider=", "--model="),
                        Stream.of(flags.split(" ")))
                .toArray(String[]::new);
        assertThat(Main.run(new PrintWriter(new StringWriter()), new PrintWriter(err), arguments))
                .isOne();
        return err.toString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsATokenFileAsPeopleSaveIt(String encoding) throws IOException {
        Path file = Files.write(scratch.resolve("token"), "\uFEFFtk_saved\r\n".getBytes(Charset.forName(encoding)));
        Settings environment = Settings.of(Map.of("TANDEM_API_TOKEN_FILE", file.toString(), "TANDEM_API_TOKEN", " "));
        assertThat(ApiToken.choose(Optional.empty(), environment, scratch).value())
                .isEqualTo("tk_saved");
    }

    @Test
    void otherCommandsLoadNothingOfTheServers() throws Exception {
        List<String> help = Sandbox.engine("--help");
        help.add(1, "-verbose:class");
        assertThat(new Sandbox(scratch).run(help))
                .contains(" dev.tandem.engine.serve.ServeCommand ")
                .doesNotContain(" io.javalin.", " org.eclipse.jetty.", " io.modelcontextprotocol.", " reactor.");
    }

    @Test
    void aStoredTokenOfALaterVersionIsRefusedAndLeftAlone() throws IOException {
        Settings none = Settings.of(Map.of());
        String token = ApiToken.choose(Optional.empty(), none, scratch).value();
        assertThat(scratch.resolve("api-token.version")).hasContent("1");

        Files.writeString(scratch.resolve("api-token.version"), "2\n");

        assertThatThrownBy(() -> ApiToken.choose(Optional.empty(), none, scratch))
                .hasMessageContaining("has version '2'");
        assertThat(scratch.resolve("api-token.key")).hasContent(token);
    }

    @Test
    void theRepoToolsKeepToWhatTheServerLetsBeRead() throws Exception {
        try (Served server = new Served(new Sandbox(scratch), "--deny", "read:src/test")) {
            for (String folder : List.of(".", "src")) {
                assertThat(server.tool(
                                        "repo.search",
                                        "{'query': 'resize', '__effective_cwd': '%s'}".formatted(Served.inJson(folder)))
                                .ok()
                                .toString())
                        .contains("Cache.java")
                        .doesNotContain("CacheTest");
            }
        }
    }
}
