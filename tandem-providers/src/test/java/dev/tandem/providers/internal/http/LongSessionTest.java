package dev.tandem.providers.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.context.SlidingWindow;
import dev.tandem.core.model.FinishReason;
import dev.tandem.core.model.Usage;
import dev.tandem.core.run.Run;
import dev.tandem.core.run.RunEvent;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.RunResult;
import dev.tandem.core.run.StopReason;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.Tools;
import dev.tandem.testkit.model.Api;
import dev.tandem.testkit.model.ModelServer;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.SeenRequest;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whole runs over HTTP. */
@Timeout(180)
class LongSessionTest {
    private static final int WINDOW = 8000;
    private static final int TURNS = 700;

    record Fetch(int chars) {}

    private static final Tool FETCH = Tools.readOnly(
            "data.fetch", "Fetches.", Fetch.class, fetch -> "row 😀 of data\n".repeat(fetch.chars() / 15));

    /** Mostly one small call; sometimes reasoning, blank text, a second call, a bad call, or a result larger than the window. */
    private static Reply play(SeenRequest request, Random random) {
        if (!request.toolResults().isEmpty() && random.nextInt(5) > 0) {
            return Reply.reasoning("Enough.")
                    .andText("The answer is " + random.nextInt() + ". ".repeat(random.nextInt(60)));
        }
        int chars = random.nextInt(50) == 0 ? 60_000 : random.nextInt(1500);
        Reply reply = random.nextBoolean()
                ? Reply.reasoning(random.nextBoolean() ? "" : "I need data.")
                : Reply.text(random.nextBoolean() ? " " : "Looking.");
        reply = reply.andCall("data_fetch", "{\"chars\":" + chars + "}");
        return switch (random.nextInt(12)) {
            case 0 -> reply.andCall("data_fetch", "{\"chars\":0}");
            case 1 -> reply.andCall("data_fetch", "{\"chars\":");
            case 2 -> reply.andCall("python", "{}");
            default -> reply;
        };
    }

    /** Client and server take turns, so one session alone would leave a core idle. */
    @Test
    @Timeout(600)
    void thousandsOfTurnsInASmallWindowDrawNoRejection() throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            for (Future<Api> session : threads.invokeAll(Arrays.stream(Api.values())
                    .<Callable<Api>>map(api -> () -> converse(api))
                    .toList())) {
                session.get();
            }
        } finally {
            threads.shutdownNow();
        }
    }

    private static Api converse(Api api) throws InterruptedException {
        Random random = new Random(7);
        try (ModelServer server = ModelServer.builder()
                        .contextWindow(WINDOW)
                        .keepRequests(0)
                        .start(request -> play(request, random));
                Tandem tandem = Tandem.builder(Wire.model(api, server))
                        .contextWindow(WINDOW)
                        .tool(FETCH)
                        .build()) {
            Usage usage = Usage.NONE;
            for (int turn = 0; turn < TURNS; turn++) {
                RunResult result = tandem.run(RunRequest.of("Question " + turn).inSession("long"));
                assertThat(result.reason()).as(result.detail()).isEqualTo(StopReason.COMPLETED);
                usage = usage.plus(result.usage());
            }
            assertThat(server.rejections()).isEmpty();
            assertThat(tandem.sessions().get("long").cut().position()).isGreaterThan(TURNS * 3);
            assertThat(usage.cacheReadTokens()).as("read from the prompt cache").isGreaterThan(usage.inputTokens() / 2);
            return api;
        }
    }

    @ParameterizedTest
    @EnumSource
    void cancellingDropsTheStream(Api api) throws Exception {
        try (ModelServer server = ModelServer.start(Reply.text("So far").thenPauseUntil(new CountDownLatch(1)));
                Tandem tandem = Tandem.builder(Wire.model(api, server)).build()) {
            Run run = tandem.start(RunRequest.of("Go"));
            for (RunEvent event : run.events()) {
                if (event instanceof RunEvent.TextDelta) {
                    run.cancel();
                }
            }
            assertThat(run.await().reason()).isEqualTo(StopReason.CANCELLED);
            while (server.hangUps() == 0) {
                Thread.sleep(20);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void halfACallNeverRuns(Api api) throws Exception {
        Reply call = Reply.call("data_fetch", "{\"chars\":30}");
        try (ModelServer server = ModelServer.start(
                        call.thenDisconnect(),
                        call.thenFail("Overloaded"),
                        call.withFinishReason(FinishReason.TRUNCATED));
                Tandem tandem = Tandem.builder(
                                Wire.model(api, Wire.settings(api, server).with("TANDEM_MODEL_RETRIES", "0")))
                        .tool(FETCH)
                        .build()) {
            for (StopReason reason : List.of(StopReason.MODEL_ERROR, StopReason.MODEL_ERROR, StopReason.TRUNCATED)) {
                Run run = tandem.start(RunRequest.of("Go").inSession("s"));
                assertThat(run.await().reason()).isEqualTo(reason);
                assertThat(run.events())
                        .noneMatch(RunEvent.ToolCalled.class::isInstance)
                        .filteredOn(RunEvent.Finished.class::isInstance)
                        .hasSize(1);
            }
            assertThat(server.rejections()).isEmpty();
        }
    }

    @Test
    void reportedUsageCorrectsAnEstimateThatIsTooLow() throws Exception {
        try (ModelServer server = ModelServer.builder()
                        .contextWindow(WINDOW)
                        .tokenCounter(text -> text.length() / 2)
                        .start(request -> Reply.text("word ".repeat(100)));
                Tandem tandem = Tandem.builder(Wire.model(Api.MESSAGES, server))
                        .contextWindow(WINDOW)
                        .window(SlidingWindow.of(text -> text.length() / 4))
                        .build()) {
            for (int turn = 0; turn < 80; turn++) {
                assertThat(tandem.run(RunRequest.of("More").inSession("s")).isCompleted())
                        .isTrue();
            }
            assertThat(server.rejections()).isEmpty();
            assertThat(tandem.sessions().get("s").cut().position()).isPositive();
        }
    }

    @Test
    void findsItsWayIntoAWindowThatNobodyDeclared() throws Exception {
        try (ModelServer server =
                        ModelServer.builder().contextWindow(4096).start(request -> Reply.text("word ".repeat(200)));
                Tandem tandem =
                        Tandem.builder(Wire.model(Api.CHAT_COMPLETIONS, server)).build()) {
            for (int turn = 0; turn < 60; turn++) {
                assertThat(tandem.run(RunRequest.of("More").inSession("s")).reason())
                        .isEqualTo(StopReason.COMPLETED);
            }
            assertThat(server.rejections()).hasSizeBetween(1, 4);
        }
    }
}
