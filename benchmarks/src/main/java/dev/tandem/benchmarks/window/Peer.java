package dev.tandem.benchmarks.window;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.TokenWindowChatMemory;
import dev.langchain4j.model.TokenCountEstimator;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.ToolCallPart;
import java.util.ArrayList;
import java.util.List;

/** LangChain4j's {@code TokenWindowChatMemory}, with the same room as ours. */
final class Peer implements Contender {
    private final ChatMemory memory;
    private List<ChatMessage> sent = List.of();

    Peer(TokenCountEstimator estimator) {
        memory = TokenWindowChatMemory.withMaxTokens(Main.WINDOW_TOKENS - Main.ANSWER_TOKENS, estimator);
        memory.add(SystemMessage.from(Script.SYSTEM));
    }

    @Override
    public void turn(List<Message> ours, List<ChatMessage> theirs) {
        theirs.forEach(memory::add);
        sent = memory.messages();
    }

    @Override
    public List<ChatMessage> payload() {
        return List.copyOf(sent);
    }

    static List<ChatMessage> convert(List<Message> messages) {
        List<ChatMessage> converted = new ArrayList<>();
        for (Message message : messages) {
            switch (message.role()) {
                case USER -> converted.add(UserMessage.from(message.text()));
                case ASSISTANT ->
                    converted.add(AiMessage.from(
                            message.text(),
                            message.toolCalls().stream().map(Peer::convert).toList()));
                case TOOL ->
                    message.toolResults()
                            .forEach(result -> converted.add(
                                    ToolExecutionResultMessage.from(result.callId(), "read", result.output())));
            }
        }
        return converted;
    }

    private static ToolExecutionRequest convert(ToolCallPart call) {
        return ToolExecutionRequest.builder()
                .id(call.id())
                .name(call.name())
                .arguments(call.argumentsJson())
                .build();
    }
}
