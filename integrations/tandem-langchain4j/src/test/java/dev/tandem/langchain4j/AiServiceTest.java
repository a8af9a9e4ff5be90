package dev.tandem.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.PdfFileContent;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.rag.query.Query;
import dev.langchain4j.service.AiServices;
import dev.tandem.core.window.BudgetExceededException;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.testkit.model.Api;
import dev.tandem.testkit.model.ModelServer;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.SeenRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AiServiceTest {
    private static RepoGraph graph;

    interface Assistant {
        String chat(String message);
    }

    @BeforeAll
    static void open(@TempDir Path root) throws IOException {
        Files.writeString(root.resolve("cache.py"), "def resize_cache(entries):\n    return entries[:10]\n");
        graph = RepoGraph.open(root);
    }

    @AfterAll
    static void close() {
        graph.close();
    }

    private static AiServices<Assistant> service(ModelServer server) {
        return AiServices.builder(Assistant.class)
                .chatModel(OpenAiChatModel.builder()
                        .baseUrl(server.baseUrl(Api.CHAT_COMPLETIONS).toString())
                        .modelName("scripted")
                        .maxRetries(0)
                        .build());
    }

    @Test
    void theModelGetsABundle() {
        try (ModelServer server = ModelServer.start(Reply.text("Yes"))) {
            service(server)
                    .contentRetriever(RepoContentRetriever.of(graph))
                    .build()
                    .chat("resize_cache drops entries");

            assertThat(server.requests().get(0).userText()).contains("cache.py", "return entries[:10]");
        }
        assertThat(RepoContentRetriever.of(graph).retrieve(Query.from("zebra"))).isEmpty();
        assertThat(RepoContentRetriever.of(graph, query -> query.budgetChars(80))
                        .retrieve(Query.from("resize_cache")))
                .singleElement()
                .satisfies(content -> assertThat(content.textSegment().text()).hasSizeLessThanOrEqualTo(80));
    }

    @Test
    void theModelCallsQueriesUnderLegalNamesAndHearsOfItsMistakes() {
        Reply calls = Reply.call("repo_symbol", "{\"query\": \"resize_cache\"}").andCall("repo_search", "{}");
        try (ModelServer server = ModelServer.start(calls, Reply.text("Found"))) {
            String answer = service(server)
                    .toolProvider(RepoToolProvider.of(graph))
                    .build()
                    .chat("Where is it?");

            SeenRequest second = server.requests().get(1);
            assertThat(answer).isEqualTo("Found");
            assertThat(second.toolNames()).contains("repo_context_bundle").doesNotContain("repo_index");
            assertThat(second.toolResults().get(0).output()).contains("cache.py");
            assertThat(second.toolResults().get(1).output()).contains("query");
        }
    }

    @Test
    void aLongConversationStaysWithinAStrictServersWindow() {
        try (ModelServer server = ModelServer.builder()
                .contextWindow(6000)
                .start(request -> request.toolResults().isEmpty()
                        ? Reply.call("repo_symbol", "{\"query\": \"resize_cache\"}")
                                .andCall("repo_search", "{\"query\": \"entries\"}")
                        : Reply.text("It keeps ten entries. ".repeat(40)))) {
            ChatMemory memory = SlidingWindowChatMemory.withMaxTokens(2500);
            Assistant assistant = service(server)
                    .systemMessageProvider(id -> "Be brief.")
                    .toolProvider(RepoToolProvider.of(graph))
                    .chatMemory(memory)
                    .build();
            for (int turn = 0; turn < 20; turn++) {
                assistant.chat("Question " + turn);
            }

            SeenRequest last = server.requests().get(39);
            assertThat(server.rejections()).isEmpty();
            assertThat(last.system()).isEqualTo("Be brief.");
            assertThat(last.body())
                    .containsOnlyOnce("omitted to fit")
                    .contains("Question 19")
                    .doesNotContain("Question 0");
        }
    }

    @Test
    void aMemoryWithNoRequestIsFine() {
        ChatMemory memory = SlidingWindowChatMemory.withMaxTokens(100);
        assertThat(memory.messages()).isEmpty();

        memory.add(SystemMessage.from("Old"), SystemMessage.from("New"));
        assertThat(memory.messages()).containsExactly(SystemMessage.from("New"));

        memory.clear();
        assertThat(memory.messages()).isEmpty();
    }

    @Test
    void messagesComeBackWholeAndAnOpenCallKeepsItsLateResult() {
        ChatMemory memory = SlidingWindowChatMemory.withMaxTokens(10_000);
        ToolExecutionRequest call = ToolExecutionRequest.builder()
                .id("1")
                .name("look")
                .arguments("{}")
                .build();
        List<ChatMessage> asked = List.of(
                UserMessage.from(
                        "ann", TextContent.from("Half \ud83d"), PdfFileContent.from("AQID", "application/pdf")),
                AiMessage.from(call));
        memory.add(asked);
        assertThat(memory.messages())
                .startsWith(asked.toArray(ChatMessage[]::new))
                .last()
                .asString()
                .contains("interrupted");

        memory.add(ToolExecutionResultMessage.from(call, "Seen"));
        assertThat(memory.messages()).hasSize(3).endsWith(ToolExecutionResultMessage.from(call, "Seen"));
    }

    @Test
    void aHugeResultIsShortenedAndAHugePromptCostsNothing() {
        ChatMemory memory = SlidingWindowChatMemory.withMaxTokens(500);
        ToolExecutionRequest call = ToolExecutionRequest.builder()
                .id("1")
                .name("look")
                .arguments("{}")
                .build();
        memory.add(
                UserMessage.from("Look"),
                AiMessage.from(call),
                ToolExecutionResultMessage.from(call, "word ".repeat(9000)));
        List<ChatMessage> before = memory.messages();
        ToolExecutionResultMessage result = (ToolExecutionResultMessage) before.get(2);
        assertThat(result.text()).hasSizeLessThan(2000);
        assertThat(result.toolName()).isEqualTo("look");

        assertThatThrownBy(() -> memory.add(UserMessage.from("word ".repeat(9000))))
                .isInstanceOf(BudgetExceededException.class);
        assertThat(memory.messages()).isEqualTo(before);
    }
}
