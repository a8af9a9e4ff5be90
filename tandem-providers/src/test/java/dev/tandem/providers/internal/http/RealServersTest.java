package dev.tandem.providers.internal.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.model.FinishReason;
import dev.tandem.core.model.Model;
import dev.tandem.core.model.ModelException;
import dev.tandem.core.model.ModelListener;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.run.Run;
import dev.tandem.core.run.RunEvent;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.RunResult;
import dev.tandem.core.run.StopReason;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.Tools;
import dev.tandem.providers.internal.http.LocalServer.Program;
import dev.tandem.providers.langchain4j.LangChain4jModel;
import dev.tandem.testkit.model.Api;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each provider against llama.cpp and Ollama: their templates, parsers, streams, counts and errors. */
@Tag("external")
@Timeout(60)
class RealServersTest {
    /** Ten tokens. */
    private static final String SENTENCE = "The quick brown fox jumps over the old dog. ";

    private static final Map<Program, LocalServer> SERVERS = new EnumMap<>(Program.class);

    record Lookup(String key) {}

    private final List<String> keys = new CopyOnWriteArrayList<>();
    private final Tool lookup = Tools.readOnly("lookup", "Looks a key up.", Lookup.class, call -> {
        keys.add(call.key());
        return "42";
    });

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        TinyModel.write(folder.resolve("tiny.gguf"));
        for (Program program : Program.values()) {
            SERVERS.put(program, new LocalServer(program, folder));
            // Ollama loads the model only now. If it cannot, each request would wait for minutes.
            assertThat(model(program, Api.CHAT_COMPLETIONS).contextWindow())
                    .as(SERVERS.get(program)::log)
                    .isPresent();
        }
    }

    @AfterAll
    static void stop() {
        SERVERS.values().forEach(LocalServer::close);
    }

    static Stream<Arguments> pairs() {
        return Stream.of(Program.values())
                .flatMap(program -> Stream.of(Api.values()).map(api -> Arguments.of(program, api)));
    }

    private static Model model(Program program, Api api) {
        return Wire.model(api, SERVERS.get(program).settings());
    }

    private ModelRequest request(List<Message> messages) {
        return ModelRequest.of("Be brief.", messages).withTools(List.of(lookup.spec()));
    }

    private static RunResult completed(RunResult result) {
        assertThat(result.reason()).as(result.detail()).isEqualTo(StopReason.COMPLETED);
        assertThat(result.text().strip()).isEqualTo(TinyModel.ANSWER);
        return result;
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void aToolRoundAndASecondTurn(Program program, Api api) throws Exception {
        Model model = model(program, api);
        assertThat(model.contextWindow()).hasValue(LocalServer.WINDOW);
        try (Tandem tandem = Tandem.builder(model).tool(lookup).build()) {
            RunResult first = completed(tandem.run(RunRequest.of("What is a?").inSession("s")));
            assertThat(keys).containsExactly("a");
            assertThat(first.usage().outputTokens()).isEqualTo(22);
            completed(tandem.run(RunRequest.of("Are you sure?").inSession("s")));
        }
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void theServerReadsTheReasoningThatComesBack(Program program, Api api) throws Exception {
        Model model = model(program, api);
        Message question = Message.user("What is a?");
        Message call =
                model.call(request(List.of(question)), ModelListener.NONE).message();
        Message result = Message.tool(ToolResultPart.of(call.toolCalls().get(0).id(), "42"));
        List<Part> withoutReasoning = new ArrayList<>(call.parts());
        withoutReasoning.removeIf(ReasoningPart.class::isInstance);

        assertThat(call.toString()).contains(TinyModel.THOUGHT);
        assertThat(inputTokens(model, question, call, result))
                .isGreaterThan(inputTokens(model, question, Message.of(Role.ASSISTANT, withoutReasoning), result));
    }

    private long inputTokens(Model model, Message... messages) throws InterruptedException {
        return model.call(request(List.of(messages)), ModelListener.NONE)
                .usage()
                .inputTokens();
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void aSessionGoesOnAfterItsWindowIsCut(Program program, Api api) throws Exception {
        try (Tandem tandem = Tandem.builder(model(program, api)).tool(lookup).build()) {
            for (int turn = 0; turn < 5; turn++) {
                completed(tandem.run(RunRequest.of(SENTENCE.repeat(80)).inSession("s")));
            }
            assertThat(tandem.sessions().get("s").cut().position()).isPositive();
        }
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void aRunRecoversFromAnOverflow(Program program, Api api) throws Exception {
        Model model = model(program, api);
        Model withUnknownWindow = (request, listener) -> model.call(request, listener);
        try (Tandem tandem = Tandem.builder(withUnknownWindow)
                .contextWindow(4 * LocalServer.WINDOW)
                .tool(lookup)
                .build()) {
            List<RunEvent> events = new ArrayList<>();
            for (int turn = 0; turn < 3; turn++) {
                Run run = tandem.start(RunRequest.of(SENTENCE.repeat(150)).inSession("s"));
                completed(run.await());
                run.events().forEach(events::add);
            }
            assertThat(events).hasAtLeastOneElementOfType(RunEvent.Retrying.class);
            assertThat(tandem.sessions().get("s").cut().position()).isPositive();
        }
    }

    /** Another library's client does not ask Ollama for its window, so only the run can notice the cut. */
    @Test
    void ollamasCutIsNoticedThroughLangChain4j() throws Exception {
        Model model = LangChain4jModel.of(OpenAiChatModel.builder()
                .baseUrl(SERVERS.get(Program.OLLAMA).settings().require("OPENAI_BASE_URL"))
                .modelName("tiny")
                .build());
        try (Tandem tandem = Tandem.builder(model).tool(lookup).build()) {
            RunResult result = tandem.run(SENTENCE.repeat(500));
            assertThat(result.reason()).isEqualTo(StopReason.CONTEXT_OVERFLOW);
            assertThat(result.detail()).contains("OLLAMA_CONTEXT_LENGTH");
            assertThat(keys).isEmpty();
        }
    }

    /** Digits make many tokens of few bytes, so only the server's count shows that these requests are too large. */
    @ParameterizedTest
    @MethodSource("pairs")
    void aRequestThatIsTooLargeGetsNoAnswer(Program program, Api api) {
        Model model = model(program, api);
        Message small = Message.user("What is a?");
        for (List<Message> messages : List.of(
                List.of(Message.user(SENTENCE.repeat(500))),
                List.of(Message.user("7".repeat(5000))),
                List.of(Message.user("7".repeat(5000)), Message.assistant("Yes"), small),
                List.of(Message.user("7".repeat(10_000)), Message.assistant("Yes"), small))) {
            ModelException failure =
                    catchThrowableOfType(ModelException.class, () -> model.call(request(messages), ModelListener.NONE));
            assertThat(failure)
                    .as("%d characters", messages.toString().length())
                    .isNotNull();
            assertThat(failure.kind()).as(failure.getMessage()).isEqualTo(ModelException.Kind.OVERFLOW);
            assertThat(failure.contextWindow()).hasValue(LocalServer.WINDOW);
        }
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void anAnswerAtItsLimitIsTruncated(Program program, Api api) throws Exception {
        ModelRequest request = request(List.of(Message.user("What is a?"))).withMaxOutputTokens(16);
        assertThat(model(program, api).call(request, ModelListener.NONE).finishReason())
                .isEqualTo(FinishReason.TRUNCATED);
    }
}
