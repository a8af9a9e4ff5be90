package dev.tandem.providers.internal.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.core.message.Message;
import dev.tandem.core.model.Model;
import dev.tandem.core.model.ModelException;
import dev.tandem.testkit.model.Api;
import dev.tandem.testkit.model.ModelServer;
import dev.tandem.testkit.model.Reply;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ModelLimitsTest {
    private static Model model(ModelServer server, int retries) {
        return Wire.model(Api.MESSAGES, Wire.settings(Api.MESSAGES, server).with("TANDEM_MODEL_RETRIES", "" + retries));
    }

    @Test
    void longWait() {
        try (ModelServer server =
                ModelServer.start(Reply.httpError(429, "Later").withHeader("retry-after", "" + (2 * 60 + 1)))) {
            assertThat(Wire.failure(model(server, 3))).hasMessageContaining("asks for a wait of 121 s");
            assertThat(server.requests()).hasSize(1);
        }
    }

    @Test
    void adjustments() {
        AtomicInteger refusals = new AtomicInteger();
        try (ModelServer server = ModelServer.start(request ->
                Reply.httpError(400, "Use max_completion_tokens, not max_tokens: " + refusals.incrementAndGet()))) {
            assertThat(Wire.failure(Wire.model(Api.CHAT_COMPLETIONS, server)).kind())
                    .isEqualTo(ModelException.Kind.REJECTED);
            assertThat(server.requests()).hasSize(1 + 4);
        }
    }

    @Test
    void responseSize() {
        try (ModelServer server = ModelServer.start(Reply.rawStream("x".repeat((64 << 20) + 1)))) {
            assertThat(Wire.failure(model(server, 0))).hasMessageContaining("larger than 64 MB");
        }
    }

    @Test
    void tokenCounts() throws InterruptedException {
        String events = """
                data: {"type":"message_start","message":{"usage":{"input_tokens":%s,"cache_read_input_tokens":9}}}

                data: {"type":"message_stop"}
                """.formatted(Long.MAX_VALUE);
        try (ModelServer server = ModelServer.start(Reply.rawStream(events))) {
            assertThat(Wire.call(model(server, 0), Message.user("Hi")).usage().inputTokens())
                    .isEqualTo(2_147_483_647L + 9);
        }
    }

    @Test
    void testServer() throws InterruptedException {
        try (ModelServer server = ModelServer.builder().keepRequests(2).start(request -> Reply.text("Yes"))) {
            Model model = model(server, 0);
            for (int i = 0; i < 3; i++) {
                Wire.call(model, Message.user("Hi"));
            }

            assertThat(server.requests()).hasSize(2);
            assertThatThrownBy(() -> Wire.call(model, Message.user("x".repeat(32 << 20))))
                    .hasMessageContaining("larger than 32 MB");
        }
    }
}
