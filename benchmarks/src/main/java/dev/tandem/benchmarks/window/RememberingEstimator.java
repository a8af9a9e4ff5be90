package dev.tandem.benchmarks.window;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.model.TokenCountEstimator;
import dev.langchain4j.model.openai.OpenAiTokenCountEstimator;
import java.util.List;
import java.util.Map;

/** LangChain4j's OpenAI estimator, which keeps its count of each message in the map that it is given. */
final class RememberingEstimator implements TokenCountEstimator {
    private final TokenCountEstimator shipped = new OpenAiTokenCountEstimator(Main.MODEL);
    private final int requestTokens = shipped.estimateTokenCountInMessages(List.of());
    private final Map<ChatMessage, Integer> counts;

    RememberingEstimator(Map<ChatMessage, Integer> counts) {
        this.counts = counts;
    }

    @Override
    public int estimateTokenCountInText(String text) {
        return shipped.estimateTokenCountInText(text);
    }

    @Override
    public int estimateTokenCountInMessage(ChatMessage message) {
        return counts.computeIfAbsent(message, shipped::estimateTokenCountInMessage);
    }

    @Override
    public int estimateTokenCountInMessages(Iterable<ChatMessage> messages) {
        int tokens = requestTokens;
        for (ChatMessage message : messages) {
            tokens += estimateTokenCountInMessage(message);
        }
        return tokens;
    }
}
