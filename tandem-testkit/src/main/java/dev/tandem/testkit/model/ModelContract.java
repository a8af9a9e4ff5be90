package dev.tandem.testkit.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.core.message.ImagePart;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.model.FinishReason;
import dev.tandem.core.model.Model;
import dev.tandem.core.model.ModelException;
import dev.tandem.core.model.ModelException.Kind;
import dev.tandem.core.model.ModelListener;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.model.ModelResponse;
import dev.tandem.core.model.Usage;
import dev.tandem.core.tool.ToolSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * What every {@link Model} must do. Extend it, and connect your model to a script. If it speaks one of the {@link Api}s,
 * {@link #serve} does that, and then each test also fails on any request that the real API would refuse.
 */
@Timeout(60)
public abstract class ModelContract {
    private static final ToolSpec TOOL = ToolSpec.of(
            "repo.search", "Searches.", "{\"type\":\"object\",\"properties\":{\"query\":{\"type\":\"string\"}}}");

    private final List<ModelServer> servers = new ArrayList<>();

    protected ModelContract() {}

    /** A model whose far side follows the script. Turn its retries off, or make them quick. */
    protected abstract Model model(Script script);

    /** Starts a server that lasts until the end of the test. */
    protected final ModelServer serve(Script script) {
        ModelServer server = ModelServer.start(script);
        servers.add(server);
        return server;
    }

    @AfterEach
    protected final void checkServers() {
        servers.forEach(ModelServer::close);
        assertThat(servers.stream().flatMap(server -> server.rejections().stream()))
                .isEmpty();
    }

    private static ModelRequest request(Message... messages) {
        return ModelRequest.of("Be brief.", List.of(messages))
                .withTools(List.of(TOOL))
                .withMaxOutputTokens(100);
    }

    private ModelResponse answer(Reply reply) throws InterruptedException {
        return model(request -> reply).call(request(Message.user("Hello")), ModelListener.NONE);
    }

    /** What the far side saw of these messages. */
    private SeenRequest send(Message... messages) throws InterruptedException {
        List<SeenRequest> seen = new CopyOnWriteArrayList<>();
        Model model = model(request -> {
            seen.add(request);
            return Reply.text("Fine");
        });
        model.call(request(messages), ModelListener.NONE);
        return seen.get(0);
    }

    private static ModelListener onText(Consumer<String> action) {
        return new ModelListener() {
            @Override
            public void onText(String delta) {
                action.accept(delta);
            }
        };
    }

    @Test
    public void streamsTheTextThatItReturns() throws InterruptedException {
        String text = "Grüße 😀 \"quoted\"\nand a second line, long enough for several pieces.";
        List<String> deltas = new ArrayList<>();
        ModelResponse response =
                model(request -> Reply.text(text)).call(request(Message.user("Hello")), onText(deltas::add));
        assertThat(response.message().text()).isEqualTo(text).isEqualTo(String.join("", deltas));
        assertThat(response.finishReason()).isEqualTo(FinishReason.COMPLETE);
    }

    @Test
    public void sendsTheSystemPromptTextAndImages() throws InterruptedException {
        Message prompt = Message.user(TextPart.of("What is this?"), ImagePart.of("image/png", new byte[] {1, 2, 3}));
        SeenRequest seen = send(prompt);
        assertThat(seen.system()).isEqualTo("Be brief.");
        assertThat(seen.messages()).containsExactly(prompt);
    }

    @Test
    public void carriesParallelCallsAndTheirResultsUnderTheToolsOwnName() throws InterruptedException {
        Model model = model(request -> request.toolResults().isEmpty()
                ? Reply.call(request.toolNames().get(0), "{\"query\":\"a\"}")
                        .andCall(request.toolNames().get(0), "{\"query\":\"b\"}")
                : Reply.text(request.toolResults().stream()
                        .map(ToolResultPart::output)
                        .toList()
                        .toString()));
        Message calls =
                model.call(request(Message.user("Search")), ModelListener.NONE).message();
        assertThat(calls.toolCalls()).extracting(ToolCallPart::name).containsExactly("repo.search", "repo.search");
        assertThat(calls.toolCalls())
                .extracting(ToolCallPart::argumentsJson)
                .containsExactly("{\"query\":\"a\"}", "{\"query\":\"b\"}");
        Message results = Message.tool(
                ToolResultPart.of(calls.toolCalls().get(0).id(), "one"),
                ToolResultPart.of(calls.toolCalls().get(1).id(), "two"));
        assertThat(model.call(request(Message.user("Search"), calls, results), ModelListener.NONE)
                        .message()
                        .text())
                .isEqualTo("[one, two]");
    }

    @Test
    public void acceptsAHistoryThatAnotherModelWrote() throws InterruptedException {
        String id = "functions.search:0/" + "x".repeat(60);
        Message calls = Message.assistant(
                ReasoningPart.of("Hm", "other/1", "opaque"),
                TextPart.of(""),
                ToolCallPart.of(id, "gone.tool", "{\"cut"));
        Message results = Message.tool(ToolResultPart.error(id, ""));
        SeenRequest seen = send(
                Message.assistant("I spoke first"),
                Message.user("Half an emoji: \ud83d"),
                calls,
                results,
                calls,
                results,
                Message.assistant(" \n"),
                Message.user("Go on"));
        assertThat(seen.userText()).endsWith("Go on");
    }

    @Test
    public void reportsUsage() throws InterruptedException {
        assertThat(answer(Reply.text("Hi").withUsage(Usage.of(120, 7))).usage()).isEqualTo(Usage.of(120, 7));
    }

    @Test
    public void saysWhenAnAnswerIsTruncatedOrRefused() throws InterruptedException {
        for (FinishReason reason : FinishReason.values()) {
            assertThat(answer(Reply.text("Well").withFinishReason(reason)).finishReason())
                    .isEqualTo(reason);
        }
    }

    @Test
    public void failsWhenTheStreamBreaksOff() {
        assertFails(Reply.text("So far").thenDisconnect(), Kind.UNAVAILABLE);
        assertFails(Reply.call("repo_search", "{\"query\":\"half\"}").thenDisconnect(), Kind.UNAVAILABLE);
        assertFails(Reply.text("So far").thenFail("Overloaded"), Kind.UNAVAILABLE);
    }

    @Test
    public void namesTheKindOfARefusal() {
        assertFails(Reply.overflow(), Kind.OVERFLOW);
        assertFails(Reply.httpError(401, "Bad key"), Kind.AUTHENTICATION);
        assertFails(Reply.httpError(400, "No such option"), Kind.REJECTED);
        assertFails(Reply.httpError(503, "Down"), Kind.UNAVAILABLE);
    }

    private void assertFails(Reply reply, Kind kind) {
        assertThatThrownBy(() -> answer(reply))
                .isInstanceOfSatisfying(
                        ModelException.class,
                        failure -> assertThat(failure.kind()).isEqualTo(kind));
    }

    @Test
    public void yieldsToAnInterrupt() {
        Thread caller = Thread.currentThread();
        Model model = model(request -> Reply.text("Wait").thenPauseUntil(new CountDownLatch(1)));
        assertThatThrownBy(() -> model.call(request(Message.user("Hello")), onText(delta -> caller.interrupt())))
                .isInstanceOf(InterruptedException.class);
    }
}
