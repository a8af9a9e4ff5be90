package dev.tandem.engine.mcp;

import static io.modelcontextprotocol.spec.McpSchema.ErrorCodes.INVALID_REQUEST;
import static io.modelcontextprotocol.spec.McpSchema.ErrorCodes.METHOD_NOT_FOUND;
import static io.modelcontextprotocol.spec.McpSchema.ErrorCodes.PARSE_ERROR;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransport;
import io.modelcontextprotocol.spec.McpServerTransportProvider;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * MCP's stdio transport: one message a line. It answers a line that it cannot read with an error and goes on, and when
 * the input ends it lets the open requests finish, so that the process can then exit.
 */
final class LineTransport implements McpServerTransportProvider {
    private static final int MAX_LINE_BYTES = 8 << 20;
    private static final int MAX_OPEN_REQUESTS = 256;
    private static final Duration LAST_ANSWER_TIME = Duration.ofMinutes(1);

    private final McpJsonMapper json;
    private final OutputStream out;
    private final Semaphore room = new Semaphore(MAX_OPEN_REQUESTS);
    private @Nullable McpServerSession session;
    private boolean initializing;

    LineTransport(McpJsonMapper json, OutputStream out) {
        this.json = json;
        this.out = out;
    }

    @Override
    public void setSessionFactory(McpServerSession.Factory factory) {
        session = factory.create(new Sender());
    }

    private McpServerSession session() {
        return Objects.requireNonNull(session, "The server is not built yet");
    }

    void serve(InputStream input) throws IOException, InterruptedException {
        InputStream in = new BufferedInputStream(input);
        for (Optional<byte[]> line = readLine(in); line.isPresent(); line = readLine(in)) {
            if (line.get().length > MAX_LINE_BYTES) {
                refuse(
                        null,
                        INVALID_REQUEST,
                        "The message is larger than the limit of %s MB".formatted(MAX_LINE_BYTES >> 20));
            } else {
                handle(new String(line.get(), UTF_8).replaceFirst("^\uFEFF", ""));
            }
        }
        boolean unused = room.tryAcquire(MAX_OPEN_REQUESTS, LAST_ANSWER_TIME.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** Keeps one byte past the limit, to show that there was more. */
    private static Optional<byte[]> readLine(InputStream in) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        int next = in.read();
        for (; next >= 0 && next != '\n'; next = in.read()) {
            if (line.size() <= MAX_LINE_BYTES) {
                line.write(next);
            }
        }
        return next < 0 && line.size() == 0 ? Optional.empty() : Optional.of(line.toByteArray());
    }

    private void handle(String line) throws IOException, InterruptedException {
        if (line.isBlank()) {
            return;
        }
        McpSchema.JSONRPCMessage message;
        try {
            message = McpSchema.deserializeJsonRpcMessage(json, line);
        } catch (JsonProcessingException e) {
            refuse(null, PARSE_ERROR, "The line is not a JSON object: " + e.getOriginalMessage());
            return;
        } catch (RuntimeException e) {
            refuse(null, INVALID_REQUEST, "The line is not a JSON-RPC message");
            return;
        }
        if (!initializing && message instanceof McpSchema.JSONRPCRequest request) {
            initializing = request.method().equals(McpSchema.METHOD_INITIALIZE);
            if (!initializing) {
                answerEarly(request);
                return;
            }
        }
        room.acquire();
        var unused = Mono.defer(() -> session().handle(message))
                .doFinally(signal -> room.release())
                .subscribe();
    }

    /** The SDK would hold such a request until a handshake, which a client of a later revision never makes. */
    private void answerEarly(McpSchema.JSONRPCRequest request) throws IOException {
        if (request.method().equals(McpSchema.METHOD_PING)) {
            write(responseTo(request.id()).putPOJO("result", Map.of()));
        } else {
            // A client that speaks both kinds of revision falls back to the handshake on this code.
            refuse(request.id(), METHOD_NOT_FOUND, "Send initialize before " + request.method());
        }
    }

    private void refuse(@Nullable Object id, int code, String cause) throws IOException {
        write(responseTo(id).putPOJO("error", Map.of("code", code, "message", cause)));
    }

    private static ObjectNode responseTo(@Nullable Object id) {
        return JsonNodeFactory.instance.objectNode().put("jsonrpc", "2.0").putPOJO("id", id);
    }

    private synchronized void write(Object message) throws IOException {
        out.write(json.writeValueAsBytes(message));
        out.write('\n');
        out.flush();
    }

    @Override
    public Mono<Void> notifyClients(String method, Object params) {
        return session().sendNotification(method, params);
    }

    @Override
    public Mono<Void> closeGracefully() {
        return Mono.empty();
    }

    private final class Sender implements McpServerTransport {
        @Override
        public Mono<Void> sendMessage(McpSchema.JSONRPCMessage message) {
            return Mono.fromCallable(() -> {
                        write(message);
                        return message;
                    })
                    .then();
        }

        @Override
        public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
            return json.convertValue(data, type);
        }

        @Override
        public Mono<Void> closeGracefully() {
            return Mono.empty();
        }
    }
}
