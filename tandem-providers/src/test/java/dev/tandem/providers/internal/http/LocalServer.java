package dev.tandem.providers.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.providers.Settings;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A real model server that runs the {@link TinyModel} on a loopback port, from a scratch home. */
final class LocalServer implements AutoCloseable {
    enum Program {
        LLAMA_CPP,
        OLLAMA
    }

    static final int WINDOW = 4096;

    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Path folder;
    private final Path log;
    private final int port;
    private final Process process;

    /** The folder holds {@code tiny.gguf}. */
    LocalServer(Program program, Path folder) throws IOException, InterruptedException {
        this.folder = folder;
        this.log = folder.resolve(program + ".log");
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            this.port = free.getLocalPort();
        }
        this.process = program == Program.OLLAMA
                ? start("ollama serve")
                : start(
                        "llama-server --model tiny.gguf --host 127.0.0.1 --port %d --ctx-size %d --threads 1 --parallel 1 --offline"
                                .formatted(port, WINDOW));
        try {
            awaitAnswer(program == Program.OLLAMA ? "/api/version" : "/health");
            if (program == Program.OLLAMA) {
                Files.writeString(folder.resolve("Modelfile"), TinyModel.resource("tiny-model.modelfile"));
                assertThat(start("ollama create tiny").waitFor()).as(this::log).isZero();
            }
        } catch (IOException | InterruptedException | AssertionError e) {
            close();
            throw e;
        }
    }

    private Process start(String commandLine) throws IOException {
        String installed = System.getenv("TANDEM_MODEL_SERVERS");
        assertThat(installed)
                .as("TANDEM_MODEL_SERVERS; source .ci/install/model-servers.sh")
                .isNotNull();
        List<String> command = new ArrayList<>(List.of(commandLine.split(" ")));
        String name = command.get(0);
        command.set(
                0,
                Path.of(installed, name.equals("ollama") ? name : "llama.cpp", "bin", name)
                        .toString());
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
        builder.environment().clear();
        builder.environment()
                .putAll(Map.of(
                        "HOME",
                        folder.toString(),
                        "OMP_NUM_THREADS",
                        "1",
                        "OLLAMA_HOST",
                        "127.0.0.1:" + port,
                        "OLLAMA_NO_CLOUD",
                        "1",
                        "OLLAMA_CONTEXT_LENGTH",
                        "" + WINDOW));
        return builder.start();
    }

    private void awaitAnswer(String path) throws InterruptedException {
        long start = System.nanoTime();
        while (!answers(path)) {
            assertThat(process.isAlive() && System.nanoTime() - start < PATIENCE.toNanos())
                    .as(this::log)
                    .isTrue();
            Thread.sleep(100);
        }
    }

    private boolean answers(String path) {
        try {
            return ((HttpURLConnection) URI.create(url() + path).toURL().openConnection()).getResponseCode() == 200;
        } catch (IOException notYet) {
            return false;
        }
    }

    private String url() {
        return "http://127.0.0.1:" + port;
    }

    Settings settings() {
        return Settings.of(Map.of("ANTHROPIC_BASE_URL", url(), "OPENAI_BASE_URL", url() + "/v1"))
                .withModel("tiny");
    }

    String log() {
        try {
            return Files.readString(log);
        } catch (IOException e) {
            return e.toString();
        }
    }

    @Override
    public void close() {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly().onExit().join();
        children.forEach(ProcessHandle::destroyForcibly);
    }
}
