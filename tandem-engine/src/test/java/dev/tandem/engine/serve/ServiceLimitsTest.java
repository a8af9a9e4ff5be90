package dev.tandem.engine.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.testkit.model.ModelServer;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServiceLimitsTest {
    private static final String INVALID = "VALIDATION_FAILED";
    private static ModelServer model;
    private static Served server;

    @BeforeAll
    static void start(@TempDir Path scratch) throws Exception {
        model = ModelServer.start(new Actor());
        server = Served.withModel(new Sandbox(scratch), model);
    }

    @AfterAll
    static void stop() {
        server.close();
        model.close();
    }

    @Test
    void json() throws Exception {
        server.post("/session", "{'__a': " + "[".repeat(63) + "]".repeat(63) + "}")
                .ok();
        server.post("/session", "{'__a': " + "[".repeat(64) + "]".repeat(64) + "}")
                .isError(400, INVALID, "depth");
        server.post("/session", "{'__a': [" + "0,".repeat(199_000) + "0]}").ok();
        server.post("/session", "{'__a': [" + "0,".repeat(200_000) + "0]}").isError(400, INVALID, "Token count");
    }

    @Test
    void notes() throws Exception {
        server.post("/session", "{'sourceMetadata': {'a': '%s'}}".formatted("x".repeat(63 << 10)))
                .ok();
        server.post("/session", "{'sourceMetadata': {'a': '%s'}}".formatted("x".repeat(64 << 10)))
                .isError(400, INVALID, "64 KB");
        server.post("/memory/put", "{'text': 'a', 'tags': ['%s']}".formatted("x".repeat(16 << 10)))
                .isError(400, INVALID, "16 KB");
    }

    @Test
    void pages() throws Exception {
        for (String page : List.of("/session?page_size=", "/memory?limit=")) {
            server.get(page + 1000);
            server.send("GET", page + 1001, "").isError(400, INVALID, "1000");
        }
    }

    @Test
    void runs() throws Exception {
        for (int i = 0; i < 256; i++) {
            server.post(server.session("{}") + "/prompt_async", Served.prompt("stall"))
                    .ok();
        }

        assertThat(server.post(server.session("{}") + "/prompt_async", Served.prompt("stall")))
                .returns(503, Served.Answer::status)
                .satisfies(answer -> assertThat(answer.json().toString()).contains("limit of 256 runs"));
    }

    @Test
    void readers() throws Exception {
        String request =
                "GET /event?sessionID=none HTTP/1.1\r\nHost: localhost\r\nX-Agent-Token: " + server.token + "\r\n\r\n";
        List<Socket> sockets = new ArrayList<>();
        try {
            for (int i = 0; i <= 1000; i++) {
                Socket socket = new Socket(
                        InetAddress.getLoopbackAddress(), URI.create(server.url).getPort());
                sockets.add(socket);
                socket.setSoTimeout((int) Sandbox.PATIENCE.toMillis());
                socket.getOutputStream().write(request.getBytes(UTF_8));

                assertThat(new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine())
                        .contains(i < 1000 ? "200" : "503");
            }
        } finally {
            for (Socket socket : sockets) {
                socket.close();
            }
        }
    }
}
