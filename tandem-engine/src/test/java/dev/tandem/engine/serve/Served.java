package dev.tandem.engine.serve;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tandem.testkit.model.Api;
import dev.tandem.testkit.model.ModelServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A real {@code tandem-engine serve} in a sandbox, and a client of it. Bodies are JSON with {@code '} for {@code "}. */
final class Served implements AutoCloseable {
    static final ObjectMapper JSON = new ObjectMapper();
    static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** An answer that fits the OpenAPI document. */
    record Answer(int status, JsonNode json, HttpResponse<String> response) {
        JsonNode ok() {
            assertThat(status).as(response.body()).isBetween(200, 204);
            return json;
        }

        void isError(int expected, String code, String cause) {
            assertThat(status + " " + json.path("code").asText())
                    .as(response.body())
                    .isEqualTo(expected + " " + code);
            assertThat(json.path("error").asText()).contains(cause);
        }
    }

    final Process process;
    final String url;
    final String token;
    private final Path log;

    /** It takes its port from the environment, where 0 is put. */
    Served(Sandbox sandbox, String... flags) throws Exception {
        sandbox.environment.put("TANDEM_ENGINE_PORT", "0");
        sandbox.environment.put(
                "TANDEM_STATE_DIR", sandbox.home.resolve("state").toString());
        log = Files.createTempFile(sandbox.home, "serve", ".log");
        List<String> command = Sandbox.engine("serve");
        command.addAll(List.of(flags));
        process = sandbox.process(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Sandbox.await("the server", () -> output().contains("Inspector: ") || !process.isAlive());
        Matcher address =
                Pattern.compile("Inspector: (http://[^/]+)/(?:#token=(\\S+))?").matcher(output());
        assertThat(address.find()).as(output()).isTrue();
        url = address.group(1);
        token = sandbox.environment.getOrDefault("TANDEM_API_TOKEN", address.group(2));
    }

    static Served withModel(Sandbox sandbox, ModelServer model, String... flags) throws Exception {
        sandbox.environment.putAll(Map.of(
                "ANTHROPIC_BASE_URL", model.baseUrl(Api.MESSAGES).toString(),
                "ANTHROPIC_API_KEY", "loopback-key",
                "TANDEM_PROVIDER", "anthropic",
                "TANDEM_MODEL", "scripted"));
        return new Served(sandbox, flags);
    }

    String output() throws IOException {
        return Files.readString(log);
    }

    HttpRequest.Builder anonymous(String path) {
        return HttpRequest.newBuilder(URI.create(url + path)).timeout(Sandbox.PATIENCE);
    }

    HttpRequest.Builder request(String path) {
        return anonymous(path).header("Authorization", "Bearer " + token);
    }

    Answer send(HttpRequest.Builder builder) throws IOException, InterruptedException {
        HttpRequest request = builder.build();
        HttpResponse<String> response = HTTP.send(request, HttpResponse.BodyHandlers.ofString());
        JsonNode json = JSON.readTree(response.body());
        Contract.check(request.method(), request.uri().toString(), response.statusCode(), json);
        return new Answer(response.statusCode(), json, response);
    }

    Answer send(String method, String path, String body) throws IOException, InterruptedException {
        return send(request(path)
                .header("Accept", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"'))));
    }

    JsonNode get(String path) throws IOException, InterruptedException {
        return send("GET", path, "").ok();
    }

    Answer post(String path, String body) throws IOException, InterruptedException {
        return send("POST", path, body);
    }

    Answer tool(String name, String arguments) throws IOException, InterruptedException {
        return post("/tool/execute", "{'tool': '%s', 'args': %s}".formatted(name, arguments));
    }

    /** Makes a session, and gives its path. */
    String session(String body) throws IOException, InterruptedException {
        return "/session/" + post("/session", body).ok().path("id").asText();
    }

    /** A path for a body, in which a backslash is an escape. */
    static String inJson(Object path) {
        return path.toString().replace("\\", "\\\\");
    }

    static String prompt(String text) {
        return "{'parts': [{'type': 'text', 'text': '%s'}]}".formatted(text);
    }

    /** Starts a run, and listens to it. */
    Events run(String session, String text) throws IOException, InterruptedException {
        return events(request(post(session + "/prompt_async?return=run", prompt(text))
                .ok()
                .path("attachEventStream")
                .asText()));
    }

    Events events(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<InputStream> response = HTTP.send(
                request.header("Accept", "text/event-stream").build(), HttpResponse.BodyHandlers.ofInputStream());
        assertThat(response.headers().firstValue("Content-Type").orElse("")).startsWith("text/event-stream");
        return new Events(response.body());
    }

    /** Sends SIGTERM, and gives the exit code. */
    int stop() throws InterruptedException {
        process.toHandle().destroy();
        assertThat(process.waitFor(Sandbox.PATIENCE.toSeconds(), TimeUnit.SECONDS))
                .isTrue();
        return process.exitValue();
    }

    /** Agents would outlive the server, so whatever it started is ended too. */
    @Override
    public void close() {
        List<ProcessHandle> started = process.descendants().toList();
        process.destroyForcibly().onExit().join();
        started.forEach(ProcessHandle::destroyForcibly);
    }
}
