package host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.service.AiServices;
import dev.tandem.core.run.Tandem;
import dev.tandem.langchain4j.RepoContentRetriever;
import dev.tandem.langchain4j.RepoToolProvider;
import dev.tandem.langchain4j.SlidingWindowChatMemory;
import dev.tandem.providers.langchain4j.LangChain4jModel;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.testkit.model.Api;
import dev.tandem.testkit.model.ModelServer;
import dev.tandem.testkit.model.Reply;
import java.nio.file.Path;

/** Runs the guide's LangChain4j example and then a Tandem agent, on LangChain4j's OpenAI client and a loopback server. */
public final class Application {
    interface Assistant {
        String chat(String message);
    }

    private Application() {}

    public static void main(String[] args) throws InterruptedException {
        try (ModelServer server = ModelServer.start(request -> request.toolResults().isEmpty()
                        ? Reply.call("repo_symbol", "{\"query\": \"Clock.now\"}")
                        : Reply.text(request.toolResults().get(0).output()));
                RepoGraph graph = RepoGraph.open(Path.of("."))) {
            ChatModel chatModel = OpenAiChatModel.builder()
                    .baseUrl(server.baseUrl(Api.CHAT_COMPLETIONS).toString())
                    .modelName("scripted")
                    .build();

            // docs/guide/langchain4j.md java 1
            assertThat(server.requests().get(0).userText()).contains("## Read first", "src/Cache.java");
            assertThat(answer).contains("public long now()");

            try (Tandem tandem = Tandem.builder(LangChain4jModel.of(chatModel)).tools(graph.tools()).build()) {
                assertThat(tandem.run("What tells the time?").text()).contains("public long now()");
            }
            assertThat(server.rejections()).isEmpty();
        }
        System.out.println("Passed on LangChain4j");
    }
}
