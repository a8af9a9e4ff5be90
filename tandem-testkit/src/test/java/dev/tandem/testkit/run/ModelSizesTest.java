package dev.tandem.testkit.run;

import static dev.tandem.testkit.run.Runs.DONE;
import static dev.tandem.testkit.run.Runs.events;
import static dev.tandem.testkit.run.Runs.finished;
import static dev.tandem.testkit.run.Runs.first;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.context.TokenCounters;
import dev.tandem.core.message.Message;
import dev.tandem.core.model.Model;
import dev.tandem.core.model.ModelException;
import dev.tandem.core.model.ModelListener;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.model.ModelResponse;
import dev.tandem.core.model.Usage;
import dev.tandem.core.run.Run;
import dev.tandem.core.run.RunEvent;
import dev.tandem.core.run.RunEvent.StepStarted;
import dev.tandem.core.run.RunEvent.WindowSource;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.RunResult;
import dev.tandem.core.run.StopReason;
import dev.tandem.core.run.Tandem;
import dev.tandem.testkit.model.ScriptedModel;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How a run finds the size of the model's window and of its answers. */
@Timeout(60)
class ModelSizesTest {
    /** Counts each request, and answers with the count that {@link #count} makes of it. */
    private static final class Server implements Model {
        final List<ModelRequest> requests = new CopyOnWriteArrayList<>();
        Optional<String> name = Optional.empty();
        OptionalInt window = OptionalInt.empty();
        OptionalInt statedOutput = OptionalInt.empty();
        int realOutput = Integer.MAX_VALUE;
        IntUnaryOperator count = tokens -> tokens;

        @Override
        public ModelResponse call(ModelRequest request, ModelListener listener) {
            requests.add(request);
            if (request.maxOutputTokens().orElseThrow() > realOutput) {
                throw ModelException.outputLimit("max_tokens is too large", realOutput);
            }
            return ModelResponse.of(Message.assistant("Done"))
                    .withUsage(Usage.of(count.applyAsInt(tokens(request)), 1));
        }

        static int tokens(ModelRequest request) {
            return TokenCounters.cl100k().count(request.system() + texts(request));
        }

        static List<String> texts(ModelRequest request) {
            return request.messages().stream().map(Message::text).toList();
        }

        ModelRequest last() {
            return requests.get(requests.size() - 1);
        }

        @Override
        public Optional<String> name() {
            return name;
        }

        @Override
        public OptionalInt contextWindow() {
            return window;
        }

        @Override
        public OptionalInt maxOutputTokens() {
            return statedOutput;
        }
    }

    private final Server server = new Server();

    private static RunResult say(Tandem tandem, String prompt) throws InterruptedException {
        return tandem.run(RunRequest.of(prompt).inSession("s"));
    }

    private static String words(int count) {
        return "word ".repeat(count);
    }

    @ParameterizedTest
    @CsvSource({"16000, 16000, PROVIDER", "200000, 128000, HOST"})
    void theSmallerWindowWins(int reported, int used, WindowSource source) {
        server.window = OptionalInt.of(reported);
        try (Tandem tandem =
                Tandem.builder(ScriptedModel.of(DONE)).contextWindow(128_000).build()) {
            assertThat(first(tandem.start(RunRequest.of("Go").withModel(server)), StepStarted.class))
                    .returns(used, StepStarted::contextWindow)
                    .returns(source, StepStarted::windowSource);
            assertThat(first(tandem.start(RunRequest.of("Go")), StepStarted.class)
                            .contextWindow())
                    .isEqualTo(128_000);
        }
    }

    @Test
    void eachRunCountsWithItsOwnModelsTokenizer() {
        server.name = Optional.of("gpt-4o");
        try (Tandem tandem = Tandem.builder(new Server()).build()) {
            RunRequest request = RunRequest.of(words(3000));
            assertThat(first(tandem.start(request), StepStarted.class).tokens().history())
                    .isBetween(4000, 4020);
            assertThat(first(tandem.start(request.withModel(server)), StepStarted.class)
                            .tokens()
                            .history())
                    .isBetween(3000, 3020);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {800, 8000})
    void aPromptThatCannotFitIsNotStored(int window) throws InterruptedException {
        try (Tandem tandem = Tandem.builder(server).contextWindow(window).build()) {
            say(tandem, "My name is Ann");

            assertThat(say(tandem, "7 ".repeat(window)).reason()).isEqualTo(StopReason.CONTEXT_OVERFLOW);

            assertThat(tandem.sessions().get("s").messageCount()).isEqualTo(2);
            say(tandem, "Who am I?");
            assertThat(Server.texts(server.last())).containsExactly("My name is Ann", "Done", "Who am I?");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPromptThatTheServerRefusedDoesNotPushOutTheHistory(boolean statesItsWindow) throws InterruptedException {
        server.count = tokens -> {
            if (tokens > 8000) {
                throw ModelException.overflow("Too long", statesItsWindow ? 8000 : 0);
            }
            return tokens;
        };
        try (Tandem tandem = Tandem.builder(server).build()) {
            say(tandem, "My name is Ann");

            assertThat(say(tandem, words(9000)).reason()).isEqualTo(StopReason.CONTEXT_OVERFLOW);

            assertThat(say(tandem, "Who am I?").isCompleted()).isTrue();
            assertThat(Server.texts(server.last()))
                    .startsWith("My name is Ann", "Done")
                    .endsWith("Who am I?");
        }
    }

    @Test
    void theOutputLimitComesFromTheModelsRecord() {
        server.statedOutput = OptionalInt.of(4096);

        finished(Tandem.builder(server).maxOutputTokens(10_000));

        assertThat(server.requests).map(ModelRequest::maxOutputTokens).containsExactly(OptionalInt.of(4096));
    }

    @Test
    void theOutputLimitIsLearnedFromARefusal() throws InterruptedException {
        server.realOutput = 4096;
        try (Tandem tandem = Tandem.builder(server).build()) {
            assertThat(say(tandem, "Go")).hasToString("Done");
            assertThat(say(tandem, "Again")).hasToString("Done");
        }
        assertThat(server.requests)
                .map(request -> request.maxOutputTokens().orElseThrow())
                .containsExactly(8000, 4096, 4096);
    }

    @Test
    void aRefusalThatNamesNoLowerLimitEndsTheRun() {
        Run run = finished(Tandem.builder((request, listener) -> {
            throw ModelException.outputLimit("max_tokens is too large", 1_000_000);
        }));

        assertThat(run.result().join()).hasToString("MODEL_ERROR: max_tokens is too large");
    }

    @ParameterizedTest
    @ValueSource(ints = {2050, 4095, 4096})
    void aSilentCutOfThePromptIsNoAnswer(int limit) throws InterruptedException {
        server.count = tokens -> Math.min(tokens, limit);
        try (Tandem tandem = Tandem.builder(server).build()) {
            RunResult result = say(tandem, words(5000));

            assertThat(result.reason()).isEqualTo(StopReason.CONTEXT_OVERFLOW);
            assertThat(result.detail()).contains("read only " + limit);
            assertThat(result.usage().inputTokens()).isEqualTo(2L * limit);
            assertThat(tandem.sessions().messages("s", 0)).map(Message::text).doesNotContain("Done");
        }
    }

    @Test
    void afterASilentCutTheRequestIsSentAgainWithinTheWindow() throws InterruptedException {
        server.count = tokens -> Math.min(tokens, 4096);
        try (Tandem tandem = Tandem.builder(server).build()) {
            say(tandem, words(3000));

            Run run = tandem.start(RunRequest.of(words(1500)).inSession("s"));

            assertThat(events(run, StepStarted.class))
                    .map(StepStarted::contextWindow)
                    .containsExactly(32_000, 4096);
            assertThat(events(run, RunEvent.WindowCut.class)).hasSize(1);
            assertThat(run.await().isCompleted()).isTrue();
            assertThat(Server.tokens(server.last())).isLessThan(4096);
        }
    }

    @ParameterizedTest
    @CsvSource({"30, 1", "3000, 2", "4096, 2", "7000, 1"})
    void aServerThatLeavesCachedTokensOutHasNotCutThePrompt(int uncached, int requests) throws InterruptedException {
        int[] cached = {-1};
        server.count = tokens -> {
            int fresh = cached[0] < 0 ? uncached : tokens - cached[0];
            cached[0] = tokens;
            return fresh;
        };
        try (Tandem tandem = Tandem.builder(server).build()) {
            assertThat(say(tandem, words(9000))).hasToString("Done");
        }
        assertThat(server.requests).hasSize(requests);
    }

    @Test
    void aServerThatDropsWholeMessagesIsNoticed() throws InterruptedException {
        Model dropping = (request, listener) -> {
            List<Message> kept = request.messages();
            while (Server.tokens(request.withMessages(kept)) > 10_000) {
                kept = kept.subList(1, kept.size());
            }
            return server.call(request.withMessages(kept), listener);
        };
        try (Tandem tandem = Tandem.builder(dropping).build()) {
            say(tandem, words(8000));

            Run run = tandem.start(RunRequest.of(words(3000)).inSession("s"));

            assertThat(events(run, RunEvent.Retrying.class).get(0).cause()).contains("dropped the rest");
            assertThat(run.await().isCompleted()).isTrue();
            assertThat(Server.texts(server.last()).get(0)).contains("Earlier messages were omitted");
        }
    }

    @Test
    void aTokenizerThatCountsLittleIsProbedOnce() throws InterruptedException {
        server.count = tokens -> tokens / 3;
        try (Tandem tandem = Tandem.builder(server).build()) {
            say(tandem, words(9000));
            say(tandem, "Again");
        }
        assertThat(server.requests).hasSize(3);
    }

    @Test
    void aModelsWarningBecomesAnEvent() {
        Model retiring = (request, listener) -> {
            listener.onWarning("This model retires soon");
            return ModelResponse.of(Message.assistant("Done"));
        };

        assertThat(events(finished(Tandem.builder(retiring).contextWindow(9000)), RunEvent.Warning.class))
                .map(RunEvent.Warning::message)
                .containsExactly("This model retires soon");
    }
}
