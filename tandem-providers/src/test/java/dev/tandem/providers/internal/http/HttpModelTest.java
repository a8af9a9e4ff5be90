package dev.tandem.providers.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.tandem.core.memory.EmbeddingModel;
import dev.tandem.core.message.ImagePart;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.model.Model;
import dev.tandem.core.model.ModelException.Kind;
import dev.tandem.core.model.ModelListener;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.model.ModelResponse;
import dev.tandem.core.tool.ToolSpec;
import dev.tandem.providers.EmbeddingProvider;
import dev.tandem.providers.ProviderException;
import dev.tandem.providers.Providers;
import dev.tandem.providers.Settings;
import dev.tandem.providers.langchain4j.LangChain4jModel;
import dev.tandem.testkit.model.Api;
import dev.tandem.testkit.model.ModelServer;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.Script;
import dev.tandem.testkit.model.SeenRequest;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class HttpModelTest {
    private static final Message HI = Message.user("Hi");

    private ModelServer server;

    @AfterEach
    void stop() {
        if (server != null) {
            server.close();
        }
    }

    private Model serve(Api api, Reply... replies) {
        server = ModelServer.start(replies);
        return Wire.model(api, server);
    }

    private static Reply busy(int status) {
        return Reply.httpError(status, "Busy").withHeader("retry-after-ms", "1");
    }

    @ParameterizedTest
    @EnumSource
    void waitsAsLongAsTheServerAsks(Api api) throws Exception {
        Model model = serve(
                api,
                Reply.httpError(429, "Slow down").withHeader("retry-after", "0.05"),
                Reply.httpError(529, "Busy").withHeader("retry-after", "9").withHeader("retry-after-ms", "7"),
                Reply.httpError(400, "Odd")
                        .withHeader("x-should-retry", "true")
                        .withHeader("retry-after", "Wed, 21 Oct 2015 07:28:00 GMT"),
                Reply.text("Done"));
        List<Long> waits = new ArrayList<>();
        ModelResponse response = model.call(ModelRequest.of("", List.of(HI)), new ModelListener() {
            @Override
            public void onRetry(String cause, Duration delay) {
                waits.add(delay.toMillis());
            }
        });
        assertThat(waits).containsExactly(50L, 7L, 0L);
        assertThat(response.message().text()).isEqualTo("Done");
    }

    @Test
    void retriesAreCapped() {
        server = ModelServer.start(request -> busy(500));
        assertThat(Wire.failure(Wire.model(Api.MESSAGES, server))).hasMessageContaining("gave up after 4 attempts");
        assertThat(server.requests()).hasSize(4);
    }

    @Test
    void doesNotRetryWhatWaitingCannotMend() {
        Model model = serve(
                Api.CHAT_COMPLETIONS,
                busy(500).withHeader("x-should-retry", "false"),
                Reply.httpError(429, "insufficient_quota"),
                Reply.httpError(429, "Later").withHeader("retry-after", "3600"));
        assertThat(Wire.failure(model)).hasMessageContaining("Busy");
        assertThat(Wire.failure(model).kind()).isEqualTo(Kind.REJECTED);
        assertThat(Wire.failure(model)).hasMessageContaining("a wait of 3600 s");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            500|Provider returned error: Input length 265330 exceeds the maximum allowed input length of 262144 tokens
            502|the request exceeds the available context size, try increasing it
            400|The input token count (9) exceeds the maximum number of tokens allowed (8)
            400|input length and `max_tokens` exceed context limit: 9 + 8 > 10
            413|Payload Too Large
            """)
    void neverResendsAnOverflowInAGatewaysWords(int status, String words) {
        assertThat(Wire.failure(serve(Api.CHAT_COMPLETIONS, Reply.httpError(status, words)))
                        .kind())
                .isEqualTo(Kind.OVERFLOW);
        assertThat(server.requests()).hasSize(1);
    }

    @Test
    void seesAnOverflowThatComesAfterHttp200() {
        String failed =
                "data: {'type':'response.failed','response':{'error':{'code':'context_length_exceeded','message':'No'}}}\n\n";
        assertThat(Wire.failure(serve(Api.RESPONSES, Reply.rawStream(failed.replace('\'', '"'))))
                        .kind())
                .isEqualTo(Kind.OVERFLOW);
    }

    @ParameterizedTest
    @CsvSource({"0.95, 0.95", "0, 0", "-1,", "1e999,", "null,", "{},"})
    void keepsTheCostThatAGatewayGives(String given, BigDecimal cost) throws Exception {
        String stream = """
                data: {"choices":[{"delta":{"content":"Hi"},"finish_reason":"stop"}],"usage":{"prompt_tokens":5,"cost":%s}}

                data: [DONE]

                """.formatted(given);
        assertThat(Wire.call(serve(Api.CHAT_COMPLETIONS, Reply.rawStream(stream)), HI)
                        .usage()
                        .cost())
                .isEqualTo(Optional.ofNullable(cost));
    }

    @ParameterizedTest
    @EnumSource
    void startsAfreshAfterABrokenStream(Api api) throws Exception {
        Model model = serve(api, Reply.call("t", "{\"a\":1}").thenDisconnect(), Reply.text("Whole"));
        assertThat(Wire.call(model, HI).message()).isEqualTo(Message.assistant("Whole"));
    }

    @Test
    void saysInPlainWordsThatAConnectionWasDropped() throws Exception {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            FutureTask<Void> dropping = new FutureTask<>(() -> {
                while (true) {
                    try (Socket client = socket.accept()) {
                        client.getOutputStream()
                                .write(
                                        "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n2\r\n:\n\r\n"
                                                .getBytes(UTF_8));
                        client.shutdownOutput();
                        client.getInputStream().transferTo(OutputStream.nullOutputStream());
                    }
                }
            });
            new Thread(dropping).start();
            server = ModelServer.start(Reply.text("Unused"));
            Settings settings = Wire.settings(Api.MESSAGES, server)
                    .with("ANTHROPIC_BASE_URL", "http://127.0.0.1:" + socket.getLocalPort())
                    .with("TANDEM_MODEL_RETRIES", "0");

            assertThat(Wire.failure(Wire.model(Api.MESSAGES, settings)))
                    .hasMessageContaining("the connection closed before the answer ended");
        }
    }

    @Test
    void givesUpOnASilentServer() {
        server = ModelServer.start(Reply.text("So").thenFallSilent());
        Settings settings = Wire.settings(Api.MESSAGES, server)
                .with("TANDEM_MODEL_TIMEOUT_SECONDS", "1")
                .with("TANDEM_MODEL_RETRIES", "0");
        assertThat(Wire.failure(Wire.model(Api.MESSAGES, settings)).getMessage())
                .containsAnyOf("nothing arrived for 1000 ms", "timed out");
    }

    private Message chat(String... deltas) throws InterruptedException {
        String chunks = Arrays.stream(deltas)
                .map(delta -> "data: {'choices':[{'delta':" + delta + "}]}\r\n\r\n")
                .collect(Collectors.joining());
        String stream = chunks + ": comment\n\ndata:{'choices':[{'delta':{},'finish_reason':'stop'}]}";
        return Wire.call(serve(Api.CHAT_COMPLETIONS, Reply.rawStream(stream.replace('\'', '"'))), HI)
                .message();
    }

    @ParameterizedTest
    @ValueSource(strings = {"'id':'a',", "'id':'',", "'id':null,", "'id':'other',", ""})
    void joinsTheFragmentsOfACallByIndex(String id) throws Exception {
        Message message = chat(
                "{'tool_calls':[{'index':0,'id':'a','function':{'name':'t','arguments':'{'}}]}",
                "{'tool_calls':[{'index':1,'id':'b','function':{'name':'u','arguments':null}}]}",
                "{'tool_calls':[{'index':0," + id + "'function':{'name':'','arguments':'}'}}]}");
        assertThat(message.parts()).containsExactly(ToolCallPart.of("a", "t", "{}"), ToolCallPart.of("b", "u", "{}"));
    }

    @Test
    void keepsApartWholeCallsThatHaveNoIndex() throws Exception {
        Message message = chat(
                "{'tool_calls':[{'id':'a','function':{'name':'t','arguments':'{}'}},{'id':'b','function':{'name':'t','arguments':{'n':1}}}]}");
        assertThat(message.parts())
                .containsExactly(ToolCallPart.of("a", "t", "{}"), ToolCallPart.of("b", "t", "{\"n\":1}"));
    }

    @Test
    void takesAnEmptyListOfCallsAsNone() throws Exception {
        assertThat(chat("{'content':'One ','tool_calls':[]}", "{'content':'two','tool_calls':[]}"))
                .isEqualTo(Message.assistant("One two"));
    }

    @ParameterizedTest
    @EnumSource(names = {"MESSAGES", "RESPONSES"})
    void returnsReasoningEvenWithoutText(Api api) throws Exception {
        Model model = serve(
                api, Reply.reasoning("").andReasoning("Second").andText("").andCall("t", "{}"), Reply.text("Done"));
        Message first = Wire.call(model, HI).message();
        Wire.call(
                model,
                HI,
                first,
                Message.tool(ToolResultPart.of(first.toolCalls().get(0).id(), "ok")));
        assertThat(server.rejections()).isEmpty();
        assertThat(thoughts(server.requests().get(1))).containsExactly("", "Second");
    }

    @Test
    void leavesOutThinkingWhosePromptHasChanged() throws Exception {
        Model model = serve(
                Api.MESSAGES,
                Reply.reasoning("Old").andText("A"),
                Reply.reasoning("New").andText("B"),
                Reply.text("C"));
        Message first = Wire.call(model, HI).message();
        Message marker = Message.user("[omitted]");
        Message second = Wire.call(model, marker, first, HI).message();
        Wire.call(model, marker, first, HI, second, HI);
        assertThat(server.rejections()).isEmpty();
        assertThat(thoughts(server.requests().get(2))).containsExactly("New");
    }

    @Test
    void goesOnWithoutReasoningThatTheProviderDisowns() throws Exception {
        Model model = serve(
                Api.MESSAGES,
                Reply.reasoning("Hm").andText("A"),
                Reply.httpError(400, "Invalid `signature` in `thinking` block"),
                Reply.text("B"));
        assertThat(Wire.call(model, HI, Wire.call(model, HI).message(), HI)
                        .message()
                        .text())
                .isEqualTo("B");
        assertThat(server.requests().stream().map(HttpModelTest::thoughts))
                .containsExactly(List.of(), List.of("Hm"), List.of());
    }

    private static List<String> thoughts(SeenRequest request) {
        return request.messages().stream()
                .flatMap(message -> message.parts().stream())
                .filter(ReasoningPart.class::isInstance)
                .map(part -> ((ReasoningPart) part).text())
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            MESSAGES|2000|"budget_tokens":2000
            MESSAGES|High|"effort":"high"
            CHAT_COMPLETIONS|low|"reasoning_effort":"low"
            RESPONSES|low|"effort":"low"
            """)
    void asksForReasoning(Api api, String setting, String field) throws Exception {
        server = ModelServer.start(Reply.text("A"));
        Wire.call(Wire.model(api, Wire.settings(api, server).with("TANDEM_REASONING", setting)), HI);
        assertThat(server.requests().get(0).body()).contains(field);
    }

    @Test
    void learnsWhichFieldLimitsOutput() throws Exception {
        Model model = serve(
                Api.CHAT_COMPLETIONS,
                Reply.httpError(400, "'max_tokens' is not supported. Use 'max_completion_tokens'."),
                Reply.text("A"));
        model.call(ModelRequest.of("", List.of(HI)).withMaxOutputTokens(50), ModelListener.NONE);
        assertThat(server.requests().get(1).body()).contains("\"max_completion_tokens\":50");
    }

    @Test
    void keepsToolsApartWhoseNamesCollideOnTheWire() throws Exception {
        List<String> names = List.of("a.b", "a_b", "a/b", "x".repeat(70) + "1", "x".repeat(70) + "2");
        server = ModelServer.start(request -> request.toolNames().stream()
                .reduce(Reply.text("All"), (reply, name) -> reply.andCall(name, "{}"), (a, b) -> b));
        ModelRequest request = ModelRequest.of("", List.of(HI))
                .withTools(names.stream()
                        .map(name -> ToolSpec.of(name, "", "{\"type\":\"object\"}"))
                        .toList());
        assertThat(Wire.model(Api.MESSAGES, server)
                        .call(request, ModelListener.NONE)
                        .message()
                        .toolCalls())
                .extracting(ToolCallPart::name)
                .isEqualTo(names);
        assertThat(server.requests().get(0).toolNames().get(1)).isEqualTo("a_b");
    }

    @ParameterizedTest
    @EnumSource
    void asksTheServerForItsWindow(Api api) throws Exception {
        server = ModelServer.builder()
                .contextWindow(9000)
                .announceContextWindow()
                .start(Script.of());
        assertThat(Wire.model(api, server).contextWindow()).hasValue(9000);
        try (ModelServer quiet = ModelServer.start()) {
            assertThat(Wire.model(api, quiet).contextWindow()).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource
    void keepsARefusedKeyOutOfTheError(Api api) {
        server = ModelServer.builder().apiKey("another").start(Script.of());
        assertThat(Wire.failure(Wire.model(api, server)))
                .hasMessageContaining("[redacted]")
                .hasMessageContaining("_API_KEY")
                .hasMessageNotContaining(Wire.KEY)
                .hasNoCause();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            MESSAGES|OTHER|x|ANTHROPIC_API_KEY is not set
            RESPONSES|OTHER|x|OPENAI_API_KEY is not set
            MESSAGES|ANTHROPIC_API_KEY|“hunter2”|ANTHROPIC_API_KEY holds
            CHAT_COMPLETIONS|OPENAI_BASE_URL|localhost:11434|OPENAI_BASE_URL must be
            CHAT_COMPLETIONS|OPENAI_BASE_URL|http://me:hunter2@localhost|OPENAI_BASE_URL must be
            """)
    void namesTheSettingThatIsWrong(Api api, String name, String value, String message) {
        assertThatThrownBy(
                        () -> Wire.model(api, Settings.of(Map.of(name, value)).withModel("m")))
                .isInstanceOf(ProviderException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void embedsInOrderAcrossBatchesWithoutAKey() throws Exception {
        server = ModelServer.start();
        EmbeddingModel model = Providers.discover()
                .get(EmbeddingProvider.class, "openai")
                .create(Settings.of(Map.of("OPENAI_BASE_URL", server.baseUrl(Api.RESPONSES) + "/"))
                        .withModel("e"));
        List<float[]> vectors =
                model.embed(IntStream.range(0, 70).mapToObj("word "::repeat).toList());
        assertThat(vectors.stream().map(vector -> (int) vector[Math.floorMod("word".hashCode(), vector.length)]))
                .isEqualTo(IntStream.range(0, 70).boxed().toList());
    }

    @Test
    void adaptsALangChain4jModelThatDoesNotStream() throws Exception {
        server = ModelServer.start(Reply.text("Whole"), Reply.httpError(401, "Bad " + Wire.KEY));
        Model model = LangChain4jModel.of(OpenAiChatModel.builder()
                        .baseUrl(server.baseUrl(Api.CHAT_COMPLETIONS).toString())
                        .modelName("m")
                        .build())
                .redacting(Wire.KEY);
        assertThat(Wire.call(model, HI).message().text()).isEqualTo("Whole");
        assertThat(Wire.failure(model)).hasMessageContaining("Bad [redacted]");
    }

    @ParameterizedTest
    @EnumSource
    void sendsATemperatureOnlyIfThereIsOne(Api api) throws Exception {
        Model model = serve(api, Reply.text("Cold"), Reply.text("Usual"));
        model.call(ModelRequest.of("", List.of(HI)).withTemperature(0.2), ModelListener.NONE);
        Wire.call(model, HI);
        assertThat(server.requests().get(0).body()).contains("\"temperature\":0.2");
        assertThat(server.requests().get(1).body()).doesNotContain("temperature");
    }

    @Test
    void aKeyThatIsAnOrdinaryWordIsBlankedOutOfErrorsAlone() throws Exception {
        server = ModelServer.start(Reply.text("placeholder"), Reply.httpError(401, "Bad key placeholder"));
        Model model = Wire.model(
                Api.CHAT_COMPLETIONS,
                Wire.settings(Api.CHAT_COMPLETIONS, server).with("OPENAI_API_KEY", "placeholder"));
        assertThat(Wire.call(model, HI).message().text()).isEqualTo("placeholder");
        assertThat(model.redact("<input placeholder=Name>")).isEqualTo("<input placeholder=Name>");
        assertThat(Wire.failure(model)).hasMessageContaining("Bad key [redacted]");
    }

    @ParameterizedTest
    @EnumSource
    void anImageThatIsRefusedFailsItsOwnRequestAndNoLaterOne(Api api) throws Exception {
        server = ModelServer.start(request -> request.body().contains("image/svg")
                ? Reply.httpError(400, "You uploaded an unsupported image")
                : Reply.text("Fine"));
        Model model = Wire.model(api, server);
        Message drawing = Message.user(ImagePart.of("image/svg+xml", new byte[] {1}));
        Message photo = Message.user(ImagePart.of("image/png", new byte[] {2}));

        assertThatThrownBy(() -> Wire.call(model, drawing)).hasMessageContaining("unsupported image");
        assertThat(Wire.call(model, drawing, photo).message().text()).isEqualTo("Fine");
        assertThat(server.requests().get(2).body()).contains("An image was left out", "image/png");
    }

    @Test
    void aMissingRouteNamesTheSettingToCheck() {
        assertThat(Wire.failure(serve(Api.CHAT_COMPLETIONS, Reply.httpError(404, "Not found"))))
                .hasMessageEndingWith("check the model's name and OPENAI_BASE_URL");
    }
}
