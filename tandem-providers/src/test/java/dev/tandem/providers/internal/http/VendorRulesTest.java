package dev.tandem.providers.internal.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.core.agent.Agents;
import dev.tandem.core.internal.text.LenientJson;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.model.FinishReason;
import dev.tandem.core.model.Model;
import dev.tandem.core.model.ModelException;
import dev.tandem.core.model.ModelException.Kind;
import dev.tandem.core.model.ModelListener;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.model.ModelResponse;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.tool.ToolSpec;
import dev.tandem.providers.Settings;
import dev.tandem.testkit.model.Api;
import dev.tandem.testkit.model.ModelServer;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.Script;
import dev.tandem.testkit.model.VendorRule;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What particular vendors demand and send, as their documents, SDKs and users report it. */
@Timeout(60)
class VendorRulesTest {
    private static final Message HI = Message.user("Hi");
    private static final Message FOREIGN_CALL = Message.of(Role.ASSISTANT, List.of(ToolCallPart.of("c1", "t", "{}")));
    private static final Message FOREIGN_RESULT = Message.tool(ToolResultPart.of("c1", "ok"));
    private static final String CALL = "{'index':0,'id':'a','function':{'name':'t','arguments':'{}'}}";

    private final List<String> addresses = new CopyOnWriteArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private final ModelListener listener = new ModelListener() {
        @Override
        public void onWarning(String message) {
            warnings.add(message);
        }
    };
    private ModelServer server;
    private ServerSocket fixed;

    @AfterEach
    void stop() throws IOException {
        if (server != null) {
            server.close();
        }
        if (fixed != null) {
            fixed.close();
        }
    }

    private Model serve(Api api, Reply... replies) {
        server = ModelServer.start(replies);
        return Wire.model(api, server);
    }

    private Model serve(Api api, VendorRule rule, Reply... replies) {
        server = ModelServer.builder().enforce(rule).start(Script.of(replies));
        return Wire.model(api, server);
    }

    /** A server that gives every request the same answer, and notes its address. */
    private Settings answerAlways(int status, String body, String basePath) throws IOException {
        fixed = new ServerSocket(0, 8, InetAddress.getLoopbackAddress());
        new Thread(() -> {
                    while (!fixed.isClosed()) {
                        try (Socket socket = fixed.accept()) {
                            answer(socket, status, json(body));
                        } catch (IOException closed) {
                            // The test is over.
                        }
                    }
                })
                .start();
        String url = "http://127.0.0.1:" + fixed.getLocalPort() + basePath;
        return Settings.of(Map.of("OPENAI_BASE_URL", url, "ANTHROPIC_BASE_URL", url, "OPENAI_API_KEY", Wire.KEY))
                .withModel("m");
    }

    private void answer(Socket socket, int status, String body) throws IOException {
        BufferedReader in =
                new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.ISO_8859_1));
        String address = in.readLine().split(" ", -1)[1];
        Map<String, String> headers = in.lines()
                .takeWhile(line -> !line.isEmpty())
                .map(line -> line.split(": ", 2))
                .collect(Collectors.toMap(header -> header[0].toLowerCase(Locale.ROOT), header -> header[1]));
        long length = Long.parseLong(headers.getOrDefault("content-length", "0"));
        assertThat(in.skip(length)).isEqualTo(length);
        addresses.add(address + " " + headers.get("api-key"));
        String head = "HTTP/1.1 " + status + " X\r\ncontent-type: application/json\r\nconnection: close\r\n\r\n";
        socket.getOutputStream().write((head + body).getBytes(StandardCharsets.UTF_8));
    }

    private static String json(String text) {
        return text.replace('\'', '"');
    }

    private static Reply events(String... events) {
        return Reply.rawStream(
                Stream.of(events).map(event -> "data: " + json(event) + "\n\n").collect(Collectors.joining()));
    }

    private static Reply chunks(String finishReason, String... deltas) {
        return events(Stream.concat(
                        Stream.of(deltas).map(delta -> "{'choices':[{'delta':" + delta + "}]}"),
                        Stream.of("{'choices':[{'delta':{},'finish_reason':'" + finishReason + "'}]}"))
                .toArray(String[]::new));
    }

    private static ModelRequest withTool(String schema) {
        return ModelRequest.of("", List.of(HI)).withTools(List.of(ToolSpec.of("t", "", json(schema))));
    }

    private static ModelResponse toolRound(Model model) throws InterruptedException {
        Message first = Wire.call(model, HI).message();
        return Wire.call(
                model,
                HI,
                first,
                Message.tool(ToolResultPart.of(first.toolCalls().get(0).id(), "ok")));
    }

    private JsonNode lastBody() {
        return LenientJson.parse(
                server.requests().get(server.requests().size() - 1).body());
    }

    @Test
    void aModelThatNeedsResponsesForToolsGetsIt() throws Exception {
        Model model =
                serve(Api.CHAT_COMPLETIONS, VendorRule.NO_TOOLS_WHILE_REASONING, Reply.text("A"), Reply.text("B"));
        assertThat(model.call(withTool("{'type':'object'}"), listener).message().text())
                .isEqualTo("A");
        model.call(withTool("{'type':'object'}"), listener);
        assertThat(lastBody().has("input")).isTrue();
        assertThat(server.rejections()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "REASONING_RETURNED, /messages/1/reasoning_content, Hm",
        "THOUGHT_SIGNATURES, /messages/1/tool_calls/0/extra_content/google/thought_signature, sig/"
    })
    void reasoningComesBackAfterAToolCall(VendorRule rule, String place, String start) throws Exception {
        toolRound(serve(Api.CHAT_COMPLETIONS, rule, Reply.reasoning("Hm").andCall("t", "{}"), Reply.text("Done")));
        assertThat(server.rejections()).isEmpty();
        assertThat(lastBody().at(place).asText()).startsWith(start);
    }

    @ParameterizedTest
    @EnumSource(names = {"REASONING_RETURNED", "THOUGHT_SIGNATURES"})
    void anotherModelsCallsAreAcceptedWhereReasoningIsDemanded(VendorRule rule) throws Exception {
        Model model = serve(Api.CHAT_COMPLETIONS, rule, Reply.text("A"), Reply.text("B"));
        Wire.call(model, HI, FOREIGN_CALL, FOREIGN_RESULT);
        Wire.call(model, HI, FOREIGN_CALL, FOREIGN_RESULT);
        assertThat(server.rejections()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'reasoning':'H'}|{'reasoning':'m'}|reasoning|'Hm'
            {'content':[{'type':'thinking','thinking':[{'type':'text','text':'Hm'}]}]}|{'content':[{'type':'text','text':'So'}]}|content|[{'type':'thinking','thinking':[{'type':'text','text':'Hm'}]},{'type':'text','text':'So'}]
            {'reasoning':'Hm','reasoning_details':[{'type':'reasoning.text','index':0,'text':'Hm'}]}|{'reasoning_details':[{'type':'reasoning.text','index':0,'signature':'s'},{'type':'reasoning.encrypted','data':'x'}]}|reasoning_details|[{'type':'reasoning.text','index':0,'text':'Hm','signature':'s'},{'type':'reasoning.encrypted','data':'x'}]
            """)
    void reasoningComesBackWhereItWasFound(String first, String second, String field, String sent) throws Exception {
        toolRound(serve(
                Api.CHAT_COMPLETIONS,
                chunks("tool_calls", first, second, "{'tool_calls':[" + CALL + "]}"),
                Reply.text("Done")));
        assertThat(lastBody().at("/messages/1/" + field)).isEqualTo(LenientJson.parse(json(sent)));
        assertThat(lastBody().at("/messages/1").has("reasoning_content")).isFalse();
    }

    @Test
    void reasoningGoesToNoOtherModel() throws Exception {
        Model model = serve(Api.CHAT_COMPLETIONS, Reply.reasoning("Private").andText("A"), Reply.text("B"));
        Model other = Wire.model(
                Api.CHAT_COMPLETIONS,
                Wire.settings(Api.CHAT_COMPLETIONS, server).withModel("other"));
        Wire.call(other, HI, Wire.call(model, HI).message(), HI);
        assertThat(lastBody().toString()).doesNotContain("Private");
    }

    @Test
    void aServerThatRefusesItsOwnReasoningGetsNone() throws Exception {
        toolRound(serve(
                Api.CHAT_COMPLETIONS,
                Reply.reasoning("Hm").andCall("t", "{}"),
                Reply.httpError(400, "property 'reasoning_content' is unsupported"),
                Reply.text("Done")));
        assertThat(lastBody().toString()).doesNotContain("reasoning_content");
    }

    @ParameterizedTest
    @EnumSource
    void rolesAlternateWhereTheyMust(Api api) throws Exception {
        Model model = serve(api, VendorRule.ALTERNATING_ROLES, Reply.text("A"), Reply.text("B"));
        Message[] history = {Message.user("[omitted]"), HI, FOREIGN_CALL, FOREIGN_RESULT, Message.user("Go on")};
        Wire.call(model, history);
        Wire.call(model, history);
        assertThat(server.rejections()).hasSize(api == Api.CHAT_COMPLETIONS ? 0 : 1);
        assertThat(server.requests().get(1).messages().toString()).containsSubsequence("[omitted]", "Hi", "Go on");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Rate limit reached. Please try again in 34.337s. Upgrade at https://example.com/settings/billing|34337
            Please check your plan and billing details. Please retry in 7.5s.|7500
            Please try again in 1m4s.|64000
            Please try again in 20ms.|20
            Please retry after 6 seconds.|6000
            Try again in 2 minutes|120000
            """)
    void aWaitThatOnlyTheTextStatesIsObeyed(String text, long millis) {
        String failed = "{'type':'response.failed','response':{'error':{'code':'rate_limit_exceeded','message':'%s'}}}"
                .formatted(text);
        Model model = serve(Api.RESPONSES, Reply.httpError(429, text), events(failed));
        assertThat(firstWait(model)).isEqualTo(Duration.ofMillis(millis));
        assertThat(firstWait(model)).isEqualTo(Duration.ofMillis(millis));
    }

    /** The wait before the first retry, which is then abandoned. */
    private static Duration firstWait(Model model) {
        List<Duration> waits = new ArrayList<>();
        assertThatExceptionOfType(InterruptedException.class)
                .isThrownBy(() -> model.call(ModelRequest.of("", List.of(HI)), new ModelListener() {
                    @Override
                    public void onRetry(String cause, Duration delay) {
                        waits.add(delay);
                        Thread.currentThread().interrupt();
                    }
                }));
        return waits.get(0);
    }

    @Test
    void anErrorInsideAnArrayIsRead() throws Exception {
        Settings settings = answerAlways(429, "[{'error':{'code':429,'message':'Check your billing details'}}]", "/v1");
        ModelException failure =
                Wire.failure(Wire.model(Api.CHAT_COMPLETIONS, settings.with("TANDEM_MODEL_RETRIES", "0")));
        assertThat(failure).hasMessageEndingWith("HTTP 429: Check your billing details");
        assertThat(failure.kind()).isEqualTo(Kind.UNAVAILABLE);
    }

    @Test
    void anAssistantsItemKeepsItsTypeItsPhaseAndPlainReasoning() throws Exception {
        String item = "{'type':'response.output_item.done','item':%s}";
        Model model = serve(
                Api.RESPONSES,
                VendorRule.TYPED_ITEMS,
                events(
                        item.formatted("{'type':'reasoning','content':[{'type':'reasoning_text','text':'Hm'}]}"),
                        item.formatted("{'type':'message','phase':'commentary','content':[{'text':'So'}]}"),
                        item.formatted("{'type':'message','content':[{'text':'Then'}]}"),
                        "{'type':'response.completed','response':{}}"),
                Reply.text("Done"));
        Wire.call(model, HI, Wire.call(model, HI).message(), HI);
        assertThat(lastBody().at("/input/1/content/0/text").asText()).isEqualTo("Hm");
        assertThat(lastBody().at("/input/2/phase").asText()).isEqualTo("commentary");
        assertThat(lastBody().at("/input/3").has("phase")).isFalse();
    }

    @ParameterizedTest
    @EnumSource
    void aSchemasRootIsMadePlain(Api api) throws Exception {
        Model model = serve(api, VendorRule.PLAIN_SCHEMAS, Reply.text("A"), Reply.text("B"));
        model.call(withTool("{'type':'object'}"), listener);
        model.call(withTool("""
                        {'type':'object','$defs':{'b':{'properties':{'kind':{'const':'b'},'y':{}},'required':['kind','y']}},
                         'allOf':[{'properties':{'id':{}},'required':['id']}],
                         'anyOf':[{'properties':{'kind':{'const':'a'},'x':{}},'required':['x','kind']},{'$ref':'#/$defs/b'}]}
                        """), listener);
        assertThat(lastBody().toString())
                .contains(json("'properties':{'id':{},'kind':{'anyOf':[{'const':'a'},{'const':'b'}]},'x':{},'y':{}}"))
                .contains(json("'required':['id','kind']"));
    }

    @ParameterizedTest
    @EnumSource
    void theLimitOnOutputIsLearnedFromARefusalOrARecord(Api api) throws Exception {
        server = ModelServer.builder().maxOutputTokens(4096).start(Script.of());
        Model model = Wire.model(api, server);
        ModelRequest request = ModelRequest.of("", List.of(HI)).withMaxOutputTokens(16_000);
        assertThat(model.maxOutputTokens()).isEmpty();
        assertThat(catchThrowableOfType(ModelException.class, () -> model.call(request, listener))
                        .maxOutputTokens())
                .hasValue(4096);
        assertThat(model.maxOutputTokens()).hasValue(4096);
        try (ModelServer announcing = ModelServer.builder()
                .maxOutputTokens(99)
                .announceContextWindow()
                .start(Script.of())) {
            assertThat(Wire.model(api, announcing).maxOutputTokens()).hasValue(99);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Invalid max_tokens value, the valid range of max_tokens is [1, 8192]",
                "`max_tokens` must be less than or equal to `8192`, which exceeds no context",
                "max_completion_tokens is limited to 8192 for this model"
            })
    void theLimitOnOutputIsReadInOtherWords(String words) {
        assertThat(Wire.failure(serve(Api.CHAT_COMPLETIONS, Reply.httpError(400, words)))
                        .maxOutputTokens())
                .hasValue(8192);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "The number of tokens to keep from the initial prompt is greater than the context length",
                "prompt token count of 9000 exceeds the limit of 8000",
                "invalid params, context window exceeds limit",
                "Please reduce the length of the messages or completion"
            })
    void anOverflowIsKnownInOtherWords(String words) {
        assertThat(Wire.failure(serve(Api.CHAT_COMPLETIONS, Reply.httpError(400, words)))
                        .kind())
                .isEqualTo(Kind.OVERFLOW);
    }

    @ParameterizedTest
    @ValueSource(strings = {"insufficient_system_resource", "aborted", "network_error"})
    void anAnswerThatTheServerBrokeOffIsAskedForAgain(String reason) throws Exception {
        Model model = serve(Api.CHAT_COMPLETIONS, chunks(reason, "{'content':'Hal'}"), Reply.text("Whole"));
        assertThat(Wire.call(model, HI).message().text()).isEqualTo("Whole");
    }

    @ParameterizedTest
    @EnumSource
    void anAnswerWithAnUnknownEndIsNotComplete(Api api) throws Exception {
        Reply reply = switch (api) {
            case CHAT_COMPLETIONS -> chunks("novel", "{'content':'Hal'}");
            case MESSAGES ->
                events("{'type':'message_delta','delta':{'stop_reason':'novel'}}", "{'type':'message_stop'}");
            case RESPONSES -> events("{'type':'response.completed','response':{'status':'novel'}}");
        };
        assertThat(Wire.call(serve(api, reply), HI).finishReason()).isEqualTo(FinishReason.TRUNCATED);
    }

    @ParameterizedTest
    @EnumSource
    void aSilentCutNeverCompletesARun(Api api) throws Exception {
        // Four tokens for each character, so that only the server's count shows the cut.
        server = ModelServer.builder()
                .enforce(VendorRule.SILENT_CUT)
                .contextWindow(4096)
                .tokenCounter(text -> 4 * text.length())
                .start(request -> Reply.text("Done"));
        Model model = Wire.model(api, server);
        assertThat(model.contextWindow()).hasValue(4096);
        try (Tandem tandem = Tandem.builder(model)
                .agents(Agents.builder()
                        .text("build", "---\ntools: []\n---\nWork.")
                        .build())
                .build()) {
            assertThat(tandem.run("Hi")).hasToString("Done");
            assertThat(tandem.run("word ".repeat(300)).toString())
                    .startsWith("CONTEXT_OVERFLOW")
                    .contains("OLLAMA_CONTEXT_LENGTH");
        }
        assertThat(server.rejections()).isEmpty();
    }

    @Test
    void llamaCppStatesItsWindowUnderAnyName() throws Exception {
        Settings settings = answerAlways(200, "{'data':[{'id':'other.gguf','meta':{'n_ctx':8192}}]}", "/v1");
        assertThat(Wire.model(Api.CHAT_COMPLETIONS, settings).contextWindow()).hasValue(8192);
    }

    @Test
    void claudeBehindAGatewayIsToldWhatToCache() throws Exception {
        Model other = serve(Api.CHAT_COMPLETIONS, Reply.text("A"), Reply.text("B"));
        ModelRequest request = ModelRequest.of("Be brief", List.of(HI, FOREIGN_CALL, FOREIGN_RESULT))
                .withStableMessages(1);
        other.call(request, listener);
        assertThat(lastBody().findValues("cache_control")).isEmpty();
        Wire.model(
                        Api.CHAT_COMPLETIONS,
                        Wire.settings(Api.CHAT_COMPLETIONS, server).withModel("anthropic/claude"))
                .call(request, listener);
        assertThat(lastBody().findParents("cache_control"))
                .extracting(block -> block.path("text").asText())
                .containsExactly("Be brief", "Hi", "ok");
    }

    @Test
    void aRetiredModelIsNamedOnce() throws Exception {
        Model model = Wire.model(
                Api.MESSAGES,
                answerAlways(
                        200,
                        "{'id':'m','max_input_tokens':9,'lifecycle':'retired','retires_at':'2026-11-30T00:00:00Z'}",
                        ""));
        for (int i = 0; i < 2; i++) {
            assertThatExceptionOfType(ModelException.class)
                    .isThrownBy(() -> model.call(ModelRequest.of("", List.of(HI)), listener));
        }
        assertThat(warnings).containsExactly("The model m is retired (retirement: 2026-11-30). Choose a newer one.");
    }

    @Test
    void aBaseUrlsQueryIsSentAndItsSecretsAreNeverShown() throws Exception {
        String query = "?api-version=2026-01-01&key=hunter2hunter2";
        Settings settings = answerAlways(404, "{'error':'No route " + query + "'}", "/deployments/m/" + query);
        assertThat(Wire.failure(Wire.model(Api.CHAT_COMPLETIONS, settings)))
                .hasMessageContaining("No route ?api-version=2026-01-01&key=[redacted]")
                .hasMessageNotContaining("hunter2");
        assertThat(addresses).endsWith("/deployments/m/chat/completions" + query + " " + Wire.KEY);
    }
}
