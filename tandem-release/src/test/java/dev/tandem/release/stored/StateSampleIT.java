package dev.tandem.release.stored;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.release.Checkout;
import dev.tandem.release.JsonShape;
import dev.tandem.release.Machine;
import dev.tandem.release.Shell;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.SeenRequest;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * A state folder that {@code run --plan} and {@code serve} wrote in version 1 of every format, with its root renamed to
 * {@code /sample} and its token zeroed. Later releases must go on reading it, so it is never made again: a new version
 * gets a new sample.
 */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It runs shell scripts")
class StateSampleIT {
    private static final Path SAMPLE = Checkout.RESOURCES.resolve("stored/v1");
    private static final String SESSION = "26640f00-3fd0-483d-b4df-f44d1463e2d8";
    private static final String RUN = "run_01a2ad9b829c3fd65c1c4b65c012";
    private static final String TOKEN = "tk_" + "0".repeat(32);
    private static final ObjectMapper JSON = new ObjectMapper();

    private Machine machine;
    private Path state;
    private String address;

    @BeforeEach
    void copySample(@TempDir Path scratch) throws Exception {
        machine = new Machine(scratch, StateSampleIT::readThenAnswer);
        state = Checkout.copy(SAMPLE.resolve("state"), machine.home.resolve("state"));
        for (Path file : Checkout.files(state)) {
            Files.writeString(file, Files.readString(file).replace("/sample/", machine.home + "/"));
        }
        machine.environment.put("TANDEM_STATE_DIR", state.toString());
    }

    private static Reply readThenAnswer(SeenRequest request) {
        return request.toolResults().isEmpty()
                ? Reply.call("read", "{\"path\": \"src/Clock.java\"}")
                : Reply.text(Machine.ANSWER);
    }

    @AfterEach
    void close() throws Exception {
        machine.close();
    }

    @Test
    void aSessionIsExportedAsItWas() throws Exception {
        ObjectNode expected =
                (ObjectNode) JSON.readTree(SAMPLE.resolve("export.json").toFile());
        expected.putArray("runs");
        expected.putArray("approvals");
        expected.put("version", 2).withObjectProperty("session").set("access", JSON.readTree("""
                {"directory": "%s", "rules": [{"tool": "bash", "pattern": "rm *", "permission": "deny"}],
                 "checked": false, "inherited": []}""".formatted(
                        machine.project)));

        assertThat(JSON.readTree(machine.run("tandem-engine sessions show " + SESSION + " --json")))
                .isEqualTo(expected);
    }

    @Test
    void aServerTakesUpTheSessionsAndMemories() throws Exception {
        try (Shell server = machine.start("tandem-engine serve")) {
            address = server.awaitServer();

            JsonNode session = ask("GET", "/session/" + SESSION, "");
            assertThat(List.of(
                            "/title",
                            "/archived",
                            "/directory",
                            "/sourceMetadata/channel",
                            "/permission/0/pattern",
                            "/context/used",
                            "/messageCount"))
                    .map(field -> session.at(field).asText())
                    .containsExactly("Café clock", "true", machine.project.toString(), "ops", "rm *", "2927", "4");
            assertThat(ask("GET", "/memory", "").path("items"))
                    .map(item ->
                            item.path("text").asText() + " " + item.path("tier").asText() + item.path("tags"))
                    .containsExactly("Indent by two team[]", "Deploy with Helm project[\"ops\"]");

            // Only the stored record names this session's model.
            JsonNode messages = ask("POST", "/session/" + SESSION + "/prompt_sync", """
                    {"parts": [{"type": "text", "text": "And the cache?"}]}""");
            assertThat(messages.findValuesAsText("text"))
                    .containsSubsequence(
                            "Is the clock right?", "The clock is sound.", "And the cache?", Machine.ANSWER);
        }
    }

    /** The sample in {@code stored/v2} is the same session once its rules have moved into its log. */
    @Test
    void aServerReadsAVersionTwoSessionAndItsNote() throws Exception {
        Path migrated = Checkout.copy(SAMPLE.resolveSibling("v2/state"), machine.home.resolve("migrated"));
        try (Shell server = machine.start("tandem-engine serve --api-token " + TOKEN + " --state-dir " + migrated)) {
            address = server.awaitServer();

            JsonNode session = ask("GET", "/session/" + SESSION, "");
            assertThat(List.of("/directory", "/permission/0/pattern", "/sourceMetadata/channel", "/messageCount"))
                    .map(field -> session.at(field).asText())
                    .containsExactly("/sample/my-project", "rm *", "ops", "4");
        }
    }

    /** Only other programs read a run's files and its report, so what they may rely on is the fields. */
    @Test
    void aRunGoesOnWithTheSessionAndWritesEveryFieldThatOneDid() throws Exception {
        String report = machine.run("tandem-engine run --provider anthropic --model scripted --plan --json"
                + " --session planned 'Cache keeps expired entries in src/Cache.java'");

        assertThat(machine.model.requests())
                .last()
                .satisfies(request -> assertThat(request.body()).contains("The clock is sound."));
        assertThat(JsonShape.of(report)).containsAll(JsonShape.of(Files.readString(SAMPLE.resolve("report.json"))));
        Path then = state.resolve("runs").resolve(RUN);
        Path now = then.resolveSibling(JSON.readTree(report).path("run_id").asText());
        for (String file : List.of("status.json", "blackboard.json", "artifacts/repo_context_bundle.json")) {
            assertThat(JsonShape.of(Files.readString(now.resolve(file))))
                    .as(file)
                    .containsAll(JsonShape.of(Files.readString(then.resolve(file))));
        }
    }

    private JsonNode ask(String method, String path, String body) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://" + address + path))
                .version(HttpClient.Version.HTTP_1_1)
                .header("Authorization", "Bearer " + TOKEN)
                .header("Accept", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .build();
        HttpResponse<String> response = HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return JSON.readTree(response.body());
    }
}
