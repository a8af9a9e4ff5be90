package dev.tandem.providers.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.model.Model;
import dev.tandem.core.model.ModelException;
import dev.tandem.core.model.ModelException.Kind;
import dev.tandem.core.model.Usage;
import dev.tandem.core.run.RunResult;
import dev.tandem.core.run.Tandem;
import dev.tandem.providers.AdaptedModel;
import dev.tandem.providers.Settings;
import dev.tandem.testkit.model.Api;
import dev.tandem.testkit.model.ModelServer;
import dev.tandem.testkit.model.Reply;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.ConnectException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Errors read the same from our own providers and from another library's client. */
class VendorErrorsTest {
    private static Model throwing(RuntimeException failure) {
        return AdaptedModel.of((request, listener) -> {
                    throw failure;
                })
                .redacting(Wire.KEY);
    }

    @ParameterizedTest
    @CsvSource({
        "400, Unsupported value: temperature, REJECTED, TEMPERATURE",
        "400, max_tokens is too large. This model supports at most 4096, REJECTED, MAX_OUTPUT_TOKENS",
        "400, The prompt is too long, OVERFLOW,",
        "413, Payload, OVERFLOW,",
        "401, Who?, AUTHENTICATION,",
        "402, No credit, REJECTED,",
        "429, insufficient_quota, REJECTED,",
        "429, Input too long for this minute, UNAVAILABLE,",
        "503, The temperature in the data centre is high, UNAVAILABLE,"
    })
    void bothClassifyAlike(int status, String text, Kind kind, ModelException.Parameter parameter) {
        try (ModelServer server = ModelServer.start(Reply.httpError(status, text))) {
            Settings settings = Wire.settings(Api.CHAT_COMPLETIONS, server).with("TANDEM_MODEL_RETRIES", "0");
            for (Model model : new Model[] {
                Wire.model(Api.CHAT_COMPLETIONS, settings), throwing(new IllegalStateException(status + " - " + text))
            }) {
                ModelException failure = Wire.failure(model);
                assertThat(failure.kind()).isEqualTo(kind);
                assertThat(failure.refusedParameter().orElse(null)).isEqualTo(parameter);
                assertThat(failure).hasMessageContaining(text);
            }
        }
    }

    @Test
    void aClientsExceptionIsTheCause() {
        RuntimeException thrown = new IllegalStateException("Broken");
        assertThat(Wire.failure(throwing(thrown)).getCause()).isSameAs(thrown);
    }

    @Test
    void aCauseThatHoldsAKeyIsCopiedWithoutIt() {
        RuntimeException thrown = new IllegalStateException("401", new IOException("Sent " + Wire.KEY));
        thrown.addSuppressed(new IOException(Wire.KEY));
        StringWriter trace = new StringWriter();

        Wire.failure(throwing(thrown)).printStackTrace(new PrintWriter(trace));

        assertThat(trace.toString())
                .contains("check the key", "java.io.IOException: Sent [redacted]")
                .doesNotContain(Wire.KEY);
    }

    @Test
    void aLostConnectionIsTheCause() {
        Settings settings;
        try (ModelServer closed = ModelServer.start()) {
            settings = Wire.settings(Api.MESSAGES, closed).with("TANDEM_MODEL_RETRIES", "0");
        }
        assertThat(Wire.failure(Wire.model(Api.MESSAGES, settings)))
                .hasMessageContaining("ANTHROPIC_BASE_URL")
                .hasCauseInstanceOf(ConnectException.class);
    }

    /** The other APIs report usage only with the end of an answer. */
    @Test
    void aBrokenStreamsTokensCount() throws InterruptedException {
        Reply reply = Reply.text("Done").withUsage(Usage.of(50_000, 1));
        try (ModelServer server = ModelServer.start(reply.thenDisconnect(), reply);
                Tandem tandem = Tandem.builder(Wire.model(Api.MESSAGES, server)).build()) {
            RunResult result = tandem.run("Go");
            assertThat(result.usage().inputTokens()).as(result.toString()).isEqualTo(100_000);
        }
    }
}
