package dev.tandem.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.core.message.ImagePart;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.model.FinishReason;
import dev.tandem.core.model.Model;
import dev.tandem.core.model.ModelException;
import dev.tandem.core.model.ModelListener;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.model.ModelResponse;
import dev.tandem.core.model.ToolChoice;
import dev.tandem.core.model.Usage;
import dev.tandem.core.run.RunResult;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.tool.ToolSpec;
import dev.tandem.spring.ai.RepoContextAdvisor;
import dev.tandem.spring.ai.RepoToolCallbacks;
import dev.tandem.spring.ai.SpringAiModel;
import dev.tandem.testkit.model.Api;
import dev.tandem.testkit.model.ModelServer;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.SeenRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.metadata.ChatGenerationMetadata;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class SpringAiTest {
    private static final String KEY = "made-up-key-1";
    private static final ModelRequest HELLO = ModelRequest.of("Be brief.", List.of(Message.user("Hello")));

    private ApplicationContextRunner application;

    @BeforeEach
    void makeWorkspace(@TempDir Path workspace) throws IOException {
        Files.writeString(workspace.resolve("cache.py"), "def resize_cache(entries):\n    return entries[:10]\n");
        application = Applications.withStarter().withPropertyValues("tandem.workspace=" + workspace);
    }

    private static ChatModel chatModel(ModelServer server) {
        return OpenAiChatModel.builder()
                .options(OpenAiChatOptions.builder()
                        .baseUrl(server.baseUrl(Api.CHAT_COMPLETIONS).toString())
                        .apiKey(KEY)
                        .model("scripted")
                        .maxRetries(0)
                        .build())
                .build();
    }

    @Test
    void aChatClientGetsTheBundleOnceTheToolsAndAMemoryThatCuts() {
        try (ModelServer server =
                ModelServer.start(request -> request.toolResults().isEmpty()
                        ? Reply.call("repo_symbol", "{\"query\": \"resize_cache\"}")
                        : Reply.text("It keeps ten. ".repeat(40)))) {
            application.withPropertyValues("tandem.ai.memory-tokens=700").run(context -> {
                ChatMemory memory = context.getBean(ChatMemory.class);
                assertThat(memory.get("c")).isEmpty();
                ChatClient client = ChatClient.builder(chatModel(server))
                        .defaultAdvisors(
                                context.getBean(RepoContextAdvisor.class),
                                MessageChatMemoryAdvisor.builder(memory).build())
                        .defaultTools(context.getBean(RepoToolCallbacks.class).list())
                        .build();
                for (int turn = 0; turn < 6; turn++) {
                    client.prompt("Question " + turn + " on resize_cache")
                            .advisors(advisors -> advisors.param(ChatMemory.CONVERSATION_ID, "c"))
                            .call()
                            .content();
                }
            });
            SeenRequest last = server.requests().get(11);
            assertThat(server.rejections()).isEmpty();
            assertThat(server.requests().get(10).userText()).contains("Question 5", "return entries[:10]");
            assertThat(last.toolResults().get(0).output()).contains("cache.py");
            assertThat(last.body())
                    .containsOnlyOnce("The repository's index found")
                    .contains("omitted to fit", "Question 4")
                    .doesNotContain("Question 0");
        }
    }

    @Test
    void anAgentRunsOnTheChatModelUnderTandemsPolicy() {
        Reply calls =
                Reply.call("repo_symbol", "{\"query\": \"resize_cache\"}").andCall("bash", "{\"command\": \"true\"}");
        try (ModelServer server = ModelServer.start(
                calls.withUsage(Usage.of(100, 5)), Reply.text("Done").withUsage(Usage.of(120, 7)))) {
            application
                    .withBean(ChatModel.class, () -> chatModel(server))
                    .withPropertyValues("tandem.provider=spring-ai")
                    .run(context -> {
                        RunResult result = context.getBean(Tandem.class).run("Where is it?");
                        assertThat(result.text()).isEqualTo("Done");
                        assertThat(result.usage()).isEqualTo(Usage.of(220, 12));
                    });
            SeenRequest second = server.requests().get(1);
            assertThat(second.toolResults().get(0).output()).contains("cache.py");
            assertThat(second.toolResults().get(1).output()).containsIgnoringCase("denied");
            assertThat(second.body()).contains("max_completion_tokens");
        }
    }

    @Test
    void errorsKeepTheirKindAndWordsButNotTheKey() {
        try (ModelServer server = ModelServer.start(
                Reply.httpError(401, "Wrong key " + KEY),
                Reply.overflow(),
                Reply.httpError(400, "No such option"),
                Reply.httpError(503, "Down"))) {
            application
                    .withBean(ChatModel.class, () -> chatModel(server))
                    .withPropertyValues("tandem.provider=spring-ai", "spring.ai.openai.api-key=" + KEY)
                    .run(context -> {
                        Model model = context.getBean(Model.class);
                        assertThat(failure(model, ModelException.Kind.AUTHENTICATION))
                                .contains("Wrong key")
                                .doesNotContain(KEY);
                        failure(model, ModelException.Kind.OVERFLOW);
                        assertThat(failure(model, ModelException.Kind.REJECTED)).contains("No such option");
                        failure(model, ModelException.Kind.UNAVAILABLE);
                    });
        }
    }

    private static String failure(Model model, ModelException.Kind kind) {
        ModelException failure = org.junit.jupiter.api.Assertions.assertThrows(
                ModelException.class, () -> model.call(HELLO, ModelListener.NONE));
        assertThat(failure.kind()).as(failure.getMessage()).isEqualTo(kind);
        return failure.getMessage();
    }

    @Test
    void sendsImagesAndARequiredCallAndReportsHowTheAnswerEnded() throws InterruptedException {
        Message prompt = Message.user(TextPart.of("What is this?"), ImagePart.of("image/png", new byte[] {1, 2, 3}));
        ModelRequest request = ModelRequest.of("", List.of(prompt))
                .withTools(List.of(ToolSpec.of("look", "Looks.", "{\"type\": \"object\", \"properties\": {}}")))
                .withToolChoice(ToolChoice.REQUIRED);
        for (FinishReason reason : FinishReason.values()) {
            try (ModelServer server = ModelServer.start(Reply.text("Well").withFinishReason(reason))) {
                ModelResponse response = SpringAiModel.of(chatModel(server)).call(request, ModelListener.NONE);
                assertThat(response.finishReason()).isEqualTo(reason);
                assertThat(server.requests().get(0).messages()).containsExactly(prompt);
                assertThat(server.requests().get(0).body()).contains("\"tool_choice\":\"required\"");
            }
        }
    }

    @Test
    void anUnknownEndIsNotCompleteAndTheModelHasItsName() throws InterruptedException {
        ChatModel vendor = prompt -> new ChatResponse(List.of(new Generation(
                new AssistantMessage("Half"),
                ChatGenerationMetadata.builder()
                        .finishReason("insufficient_system_resource")
                        .build())));

        assertThat(SpringAiModel.of(vendor).call(HELLO, ModelListener.NONE).finishReason())
                .isEqualTo(FinishReason.TRUNCATED);
        try (ModelServer server = ModelServer.start(Reply.text("Hello"))) {
            assertThat(SpringAiModel.of(chatModel(server)).name()).hasValue("scripted");
        }
    }

    @Test
    void aVendorsReasoningGoesBackWithTheResultAndIsNoPartOfTheAnswer() {
        AssistantMessage thought = AssistantMessage.builder()
                .content("Hm")
                .properties(Map.of("signature", "s"))
                .build();
        AssistantMessage call = AssistantMessage.builder()
                .properties(Map.of("thoughtSignatures", List.of(new byte[] {1})))
                .toolCalls(List.of(new AssistantMessage.ToolCall("", "function", "glob", "{\"pattern\": \"*\"}")))
                .build();
        ChatModel vendor = prompt -> {
            var messages = prompt.getInstructions();
            AssistantMessage answer = messages.size() == 2
                    ? call
                    : new AssistantMessage(
                            "Got " + messages.get(2).getMetadata().containsKey("thoughtSignatures"));
            return new ChatResponse(List.of(new Generation(thought), new Generation(answer)));
        };
        application
                .withBean(ChatModel.class, () -> vendor)
                .withPropertyValues("tandem.provider=spring-ai")
                .run(context -> assertThat(
                                context.getBean(Tandem.class).run("List").text())
                        .isEqualTo("Got true"));
    }

    @Test
    void aCallYieldsToAnInterrupt() {
        Thread caller = Thread.currentThread();
        try (ModelServer server = ModelServer.start(request -> {
            caller.interrupt();
            return Reply.text("Wait").thenPauseUntil(new CountDownLatch(1));
        })) {
            Model model = SpringAiModel.of(chatModel(server));
            assertThatThrownBy(() -> model.call(HELLO, ModelListener.NONE)).isInstanceOf(InterruptedException.class);
        }
    }
}
