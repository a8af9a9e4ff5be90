package dev.tandem.spring.ai;

import dev.tandem.core.window.BudgetExceededException;
import dev.tandem.core.window.HistoryTrimmer;
import dev.tandem.core.window.Window;
import java.util.ArrayList;
import java.util.List;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.ChatMemoryRepository;
import org.springframework.ai.chat.messages.Message;

/**
 * A chat memory that cuts as Tandem's sliding window does: by tokens, seldom, so that prompt caches keep working, and
 * never between a tool call and its results. Like Spring AI's own memory, it removes what it cuts from its repository.
 */
public final class SlidingWindowChatMemory implements ChatMemory {
    private final HistoryTrimmer<Message> trimmer;
    private final ChatMemoryRepository repository;

    private SlidingWindowChatMemory(HistoryTrimmer<Message> trimmer, ChatMemoryRepository repository) {
        this.trimmer = trimmer;
        this.repository = repository;
    }

    /** Leave room beside {@code maxTokens} for the system prompt, the tools, the next prompt and the answer. */
    public static SlidingWindowChatMemory of(Window window, int maxTokens, ChatMemoryRepository repository) {
        return new SlidingWindowChatMemory(HistoryTrimmer.of(window, maxTokens, new SpringAiConverter()), repository);
    }

    /**
     * Adds to the conversation, and cuts its oldest messages if it has outgrown the window.
     *
     * @throws BudgetExceededException if the user's message does not fit by itself; the memory then stays as it was
     */
    @Override
    public void add(String conversationId, List<Message> messages) {
        List<Message> history = new ArrayList<>(repository.findByConversationId(conversationId));
        history.addAll(messages);
        repository.saveAll(conversationId, trimmer.toStore(history));
    }

    @Override
    public List<Message> get(String conversationId) {
        return trimmer.toSend(repository.findByConversationId(conversationId));
    }

    @Override
    public void clear(String conversationId) {
        repository.deleteByConversationId(conversationId);
    }
}
