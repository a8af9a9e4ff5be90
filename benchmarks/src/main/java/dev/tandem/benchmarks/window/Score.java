package dev.tandem.benchmarks.window;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.TokenCountEstimator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Judges one contender's payloads. Tokens are counted by LangChain4j's estimator, and never by our own. */
final class Score {
    private final TokenCountEstimator judge = new RememberingEstimator(new HashMap<>());
    private List<ChatMessage> previous = List.of();
    private long conversationTokens;
    private long conversationMessages;
    private long unchangedTokens;
    private long slidingTokens;
    private int slidingTurns;
    private int overBudget;
    private int invalid;

    void add(List<ChatMessage> added, List<ChatMessage> payload, ChatMessage liveRequest) {
        added.forEach(message -> conversationTokens += judge.estimateTokenCountInMessage(message));
        conversationMessages += added.size();
        int tokens = judge.estimateTokenCountInMessages(payload);
        overBudget += tokens > Main.WINDOW_TOKENS - Main.ANSWER_TOKENS ? 1 : 0;
        invalid += payload.get(1) instanceof UserMessage && payload.contains(liveRequest) && isPaired(payload) ? 0 : 1;
        if (conversationTokens > Main.WINDOW_TOKENS - Main.ANSWER_TOKENS) {
            int same = 0;
            while (same < Math.min(payload.size(), previous.size())
                    && payload.get(same).equals(previous.get(same))) {
                same++;
            }
            unchangedTokens += judge.estimateTokenCountInMessages(payload.subList(0, same));
            slidingTokens += tokens;
            slidingTurns++;
        }
        previous = payload;
    }

    private static boolean isPaired(List<ChatMessage> payload) {
        Set<String> open = new HashSet<>();
        for (ChatMessage message : payload) {
            if (message instanceof ToolExecutionResultMessage result ? !open.remove(result.id()) : !open.isEmpty()) {
                return false;
            }
            if (message instanceof AiMessage answer) {
                answer.toolExecutionRequests().forEach(call -> open.add(call.id()));
            }
        }
        return open.isEmpty();
    }

    int overBudget() {
        return overBudget;
    }

    /** Payloads that do not open on the user, lack the live request, or part a call from its result. */
    int invalid() {
        return invalid;
    }

    /** Once the window slides, the share of tokens that lie in a prefix which the turn before also had. */
    double unchanged() {
        return (double) unchangedTokens / slidingTokens;
    }

    /** Once the window slides, how full it is on average. The room kept for the answer counts as empty. */
    double fullness() {
        return (double) slidingTokens / slidingTurns / Main.WINDOW_TOKENS;
    }

    long tokensPerMessage() {
        return conversationTokens / conversationMessages;
    }
}
