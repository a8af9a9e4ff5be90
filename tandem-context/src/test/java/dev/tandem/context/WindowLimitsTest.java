package dev.tandem.context;

import static dev.tandem.context.Conversations.FOUR_CHARS;
import static dev.tandem.context.Conversations.call;
import static dev.tandem.context.Conversations.memory;
import static dev.tandem.context.Conversations.result;
import static dev.tandem.context.Conversations.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.message.Message;
import dev.tandem.core.window.Payload;
import dev.tandem.core.window.WindowRequest;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WindowLimitsTest {
    private static final List<Message> HELLO = List.of(Message.user("Hello"));

    private static Payload build(WindowRequest.Builder request) {
        return SlidingWindow.of(FOUR_CHARS).build(request.answerTokens(0).build());
    }

    private static List<Message> chat(int messages, int tokensEach) {
        return IntStream.range(0, messages)
                .mapToObj(i -> i % 2 == 0
                        ? Message.user(text("" + i, tokensEach))
                        : Message.assistant(text("" + i, tokensEach)))
                .toList();
    }

    @Test
    void answer() {
        assertThat(WindowRequest.builder(100_000).history(HELLO).build().answerTokens())
                .isEqualTo(8192);
        assertThat(WindowRequest.builder(4000).history(HELLO).build().answerTokens())
                .isEqualTo(1000);
    }

    @Test
    void memories() {
        var many =
                IntStream.range(0, 100).mapToObj(i -> memory(text("" + i, 50))).toList();

        assertThat(build(WindowRequest.builder(100_000).history(HELLO).memories(many))
                        .tokens()
                        .total())
                .isBetween(1900, 2000 + 20);
        assertThat(build(WindowRequest.builder(5000).history(HELLO).memories(many))
                        .tokens()
                        .total())
                .isBetween(900, 5000 / 5 + 20);
    }

    @Test
    void afterACut() {
        assertThat(build(WindowRequest.builder(10_000).history(chat(201, 50)))
                                .tokens()
                                .total()
                        / 10_000.0)
                .isBetween(0.78, 0.8);
    }

    @Test
    void results() {
        List<Message> round =
                List.of(HELLO.get(0), call("a", "b"), result("a", text("a", 4000)), result("b", text("b", 4000)));

        assertThat(build(WindowRequest.builder(10_000).history(round)).tokens().total())
                .isBetween(4500, 10_000 / 2 + 100);
    }

    @Test
    void rememberedCounts() {
        assertThat(recounted(100_000 - 9)).isZero();
        assertThat(recounted(100_000 + 10_001)).isGreaterThan(10_000);
    }

    /** How many of so many texts are counted again when they come back as other objects. */
    private static int recounted(int texts) {
        AtomicInteger counted = new AtomicInteger();
        SlidingWindow window = SlidingWindow.of(text -> Math.min(1, counted.incrementAndGet()));
        window.build(WindowRequest.builder(10_000_000).history(chat(texts, 2)).build());
        assertThat(counted.getAndSet(0)).isGreaterThanOrEqualTo(texts);
        window.build(WindowRequest.builder(10_000_000).history(chat(texts, 2)).build());
        return counted.get();
    }
}
