package dev.tandem.testkit.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import dev.tandem.core.model.Usage;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** Sends a reply, with its fault, on one HTTP exchange. */
final class Responder {
    private static final long KEEP_ALIVE_MILLIS = 100;

    private final HttpExchange exchange;
    private final Dialect dialect;

    Responder(HttpExchange exchange, Dialect dialect) {
        this.exchange = exchange;
        this.dialect = dialect;
    }

    void play(JsonNode body, Prompt prompt, Reply reply, Usage usage) throws IOException, InterruptedException {
        reply.headers.forEach(exchange.getResponseHeaders()::set);
        switch (reply.outcome) {
            case HTTP_ERROR -> refuse(new Rejection(reply.status, "", reply.detail));
            case OVERFLOW -> refuse(dialect.overflow(usage.inputTokens(), usage.inputTokens() - 1));
            case RAW -> {
                openStream();
                write(List.of(reply.detail));
            }
            default -> {
                Frames frames = new Frames();
                JsonNode whole = dialect.answer(body, prompt, reply, usage, frames);
                if (body.path("stream").asBoolean()) {
                    stream(reply, frames);
                } else {
                    sendWhole(reply, whole);
                }
            }
        }
    }

    private void stream(Reply reply, Frames frames) throws IOException, InterruptedException {
        openStream();
        write(frames.beforeFault());
        switch (reply.outcome) {
            case DISCONNECT -> {}
            case STREAM_ERROR -> write(List.of(dialect.errorFrame(reply.detail)));
            case SILENCE -> awaitShutdown();
            default -> {
                while (!reply.resume.await(KEEP_ALIVE_MILLIS, MILLISECONDS)) {
                    write(List.of(": keep-alive\n\n"));
                }
                write(frames.afterFault());
            }
        }
    }

    private void sendWhole(Reply reply, JsonNode whole) throws IOException, InterruptedException {
        switch (reply.outcome) {
            case DISCONNECT -> {}
            case STREAM_ERROR -> refuse(new Rejection(500, "", reply.detail));
            case SILENCE -> awaitShutdown();
            default -> {
                reply.resume.await();
                send(200, whole);
            }
        }
    }

    private static void awaitShutdown() throws InterruptedException {
        new CountDownLatch(1).await();
    }

    void refuse(Rejection rejection) throws IOException {
        send(rejection.status, dialect.errorBody(rejection));
    }

    void send(int status, JsonNode body) throws IOException {
        byte[] bytes = body.toString().getBytes(UTF_8);
        exchange.getResponseHeaders().set("content-type", "application/json");
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
    }

    private void openStream() throws IOException {
        exchange.getResponseHeaders().set("content-type", "text/event-stream; charset=utf-8");
        exchange.sendResponseHeaders(200, 0);
    }

    private void write(List<String> frames) throws IOException {
        for (String frame : frames) {
            exchange.getResponseBody().write(frame.getBytes(UTF_8));
        }
        exchange.getResponseBody().flush();
    }
}
