package dev.tandem.benchmarks.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tandem.testkit.model.Api;
import dev.tandem.testkit.model.ModelServer;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;

/** {@code tandem-engine serve} in a process of its own with a 512 MB heap, and a client of it. */
final class Server implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final String token = UUID.randomUUID().toString();
    private final Process process;
    private final URI address;

    Server(Path scratch, Path workspace, ModelServer model) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx512m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-XX:+UseSerialGC",
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "dev.tandem.engine.Main",
                        "serve",
                        "--port=0",
                        "--no-cache",
                        "--provider=anthropic",
                        "--model=scripted",
                        "--workspace=" + workspace,
                        "--state-dir=" + scratch.resolve("state"))
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().clear();
        builder.environment()
                .putAll(Map.of(
                        "PATH",
                        onlyGit(scratch).toString(),
                        "HOME",
                        scratch.toString(),
                        "LC_ALL",
                        "C.UTF-8",
                        "TANDEM_API_TOKEN",
                        token,
                        "ANTHROPIC_API_KEY",
                        "loopback-key",
                        "ANTHROPIC_BASE_URL",
                        model.baseUrl(Api.MESSAGES).toString()));
        process = builder.start();
        String listening = Objects.requireNonNull(process.inputReader(UTF_8).readLine(), "The server did not start");
        address = URI.create(listening.substring(listening.indexOf("http")));
    }

    private static Path onlyGit(Path scratch) throws IOException {
        Path git = Stream.of(Objects.requireNonNull(System.getenv("PATH")).split(File.pathSeparator))
                .map(folder -> Path.of(folder, "git"))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow();
        Path bin = Files.createDirectory(scratch.resolve("bin"));
        Files.createSymbolicLink(bin.resolve("git"), git);
        return bin;
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(address.resolve(path))
                .header("Authorization", "Bearer " + token)
                .timeout(PATIENCE);
    }

    JsonNode post(String path, Map<String, ?> body) throws IOException, InterruptedException {
        return send("POST", path, body);
    }

    JsonNode send(String method, String path, Map<String, ?> body) throws IOException, InterruptedException {
        HttpRequest request = request(path)
                .method(method, HttpRequest.BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body)))
                .build();
        HttpResponse<byte[]> response = http.send(request, HttpResponse.BodyHandlers.ofByteArray());
        JsonNode json = JSON.readTree(response.body());
        if (response.statusCode() != 200 || json.path("is_error").asBoolean()) {
            throw new IOException("%s gave %d: %s".formatted(path, response.statusCode(), json));
        }
        return json;
    }

    String tool(String name, Map<String, ?> arguments) throws IOException, InterruptedException {
        return post("/tool/execute", Map.of("tool", name, "args", arguments))
                .path("output")
                .asText();
    }

    String bundle(String task) throws IOException, InterruptedException {
        return tool("repo.context_bundle", Map.of("task", task));
    }

    InputStream events(long after) throws IOException, InterruptedException {
        return http.send(
                        request("/global/event")
                                .header("Last-Event-ID", "" + after)
                                .build(),
                        HttpResponse.BodyHandlers.ofInputStream())
                .body();
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
