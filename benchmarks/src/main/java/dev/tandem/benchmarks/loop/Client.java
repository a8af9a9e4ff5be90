package dev.tandem.benchmarks.loop;

import dev.langchain4j.agent.tool.P;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.UserMessage;
import dev.tandem.core.agent.Agent;
import dev.tandem.core.agent.Agents;
import dev.tandem.core.model.Model;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.tool.Description;
import dev.tandem.core.tool.Tools;
import dev.tandem.providers.ModelProvider;
import dev.tandem.providers.Providers;
import dev.tandem.providers.Settings;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** The same small agent, with one tool and a history for each session, in each library. */
public enum Client {
    TANDEM {
        @Override
        Chat connect(String url) {
            Tandem tandem = tandem(url).build();
            return (session, prompt) ->
                    tandem.run(RunRequest.of(prompt).inSession(session)).toString();
        }
    },
    AI_SERVICES_STREAMING {
        @Override
        Chat connect(String url) {
            Streaming assistant = services(Streaming.class)
                    .streamingChatModel(OpenAiStreamingChatModel.builder()
                            .baseUrl(url)
                            .modelName("scripted")
                            .build())
                    .build();
            return (session, prompt) -> {
                CompletableFuture<String> answer = new CompletableFuture<>();
                assistant
                        .chat(session, prompt)
                        .onPartialResponse(delta -> {})
                        .onCompleteResponse(
                                response -> answer.complete(response.aiMessage().text()))
                        .onError(answer::completeExceptionally)
                        .start();
                return answer.join();
            };
        }
    },
    AI_SERVICES_BLOCKING {
        @Override
        Chat connect(String url) {
            return services(Blocking.class)
                    .chatModel(OpenAiChatModel.builder()
                            .baseUrl(url)
                            .modelName("scripted")
                            .build())
                    .build()::chat;
        }
    };

    private static final String SYSTEM = "You answer questions about orders. Look each order up before you answer.";
    private static final String DESCRIPTION = "Looks up an order.";

    /** One turn: a prompt, a tool call, its result, and the answer. */
    interface Chat {
        String turn(String session, String prompt) throws InterruptedException;
    }

    /** LangChain4j's agent that streams, as Tandem always does. */
    public interface Streaming {
        TokenStream chat(@MemoryId String session, @UserMessage String prompt);
    }

    /** LangChain4j's agent that waits for whole answers. */
    public interface Blocking {
        String chat(@MemoryId String session, @UserMessage String prompt);
    }

    /** The tool. */
    public static final class Orders {
        @dev.langchain4j.agent.tool.Tool(name = Server.TOOL, value = DESCRIPTION)
        public String lookup(@P(name = "order", description = "Its number") String order) {
            return "Order " + order + "\n" + "A line of the order, with an item, a count and a price.\n".repeat(10);
        }
    }

    record Lookup(@Description("Its number") String order) {}

    abstract Chat connect(String url);

    static Tandem.Builder tandem(String url) {
        Model model = Providers.discover()
                .get(ModelProvider.class, "openai")
                .create(Settings.of(Map.of("OPENAI_BASE_URL", url)).withModel("scripted"));
        return Tandem.builder(model)
                .contextWindow(128_000)
                .agents(Agents.builder()
                        .add(Agent.builder(Agents.DEFAULT)
                                .prompt(SYSTEM)
                                .tools(Server.TOOL)
                                .build())
                        .build())
                .tool(Tools.readOnly(
                        Server.TOOL, DESCRIPTION, Lookup.class, lookup -> new Orders().lookup(lookup.order())));
    }

    /** Its cheapest memory, which counts no tokens. */
    private static <T> AiServices<T> services(Class<T> type) {
        return AiServices.builder(type)
                .systemMessageProvider(session -> SYSTEM)
                .tools(new Orders())
                .chatMemoryProvider(session -> MessageWindowChatMemory.withMaxMessages(10_000));
    }
}
