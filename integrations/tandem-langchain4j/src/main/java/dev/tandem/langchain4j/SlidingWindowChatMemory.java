package dev.tandem.langchain4j;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.ChatMemoryProvider;
import dev.langchain4j.store.memory.chat.ChatMemoryStore;
import dev.langchain4j.store.memory.chat.InMemoryChatMemoryStore;
import dev.tandem.context.SlidingWindow;
import dev.tandem.core.window.BudgetExceededException;
import dev.tandem.core.window.HistoryTrimmer;
import dev.tandem.core.window.Window;
import dev.tandem.providers.langchain4j.LangChain4jConverter;
import java.util.ArrayList;
import java.util.List;

/**
 * A chat memory that cuts as Tandem's {@link SlidingWindow} does: seldom, so that prompt caches keep working, and never
 * between a tool call and its results. Like LangChain4j's own memories, it removes what it cuts from its store.
 */
public final class SlidingWindowChatMemory implements ChatMemory {
    private final Object id;
    private final HistoryTrimmer<ChatMessage> trimmer;
    private final ChatMemoryStore store;

    private SlidingWindowChatMemory(Object id, HistoryTrimmer<ChatMessage> trimmer, ChatMemoryStore store) {
        this.id = id;
        this.trimmer = trimmer;
        this.store = store;
    }

    /** One conversation on the heap. Leave room beside {@code maxTokens} for the tools and the answer. */
    public static ChatMemory withMaxTokens(int maxTokens) {
        return provider(new SlidingWindow(), maxTokens, new InMemoryChatMemoryStore())
                .get("default");
    }

    /** A conversation for each memory id, in the given store. */
    public static ChatMemoryProvider provider(Window window, int maxTokens, ChatMemoryStore store) {
        HistoryTrimmer<ChatMessage> trimmer = HistoryTrimmer.of(window, maxTokens, new LangChain4jConverter());
        return id -> new SlidingWindowChatMemory(id, trimmer, store);
    }

    @Override
    public Object id() {
        return id;
    }

    /**
     * Adds to the conversation, and cuts its oldest messages if it has outgrown the window.
     *
     * @throws BudgetExceededException if the user's message does not fit by itself; the memory then stays as it was
     */
    @Override
    public synchronized void add(ChatMessage message) {
        List<ChatMessage> history = new ArrayList<>(store.getMessages(id));
        history.add(message);
        store.updateMessages(id, trimmer.toStore(history));
    }

    @Override
    public synchronized List<ChatMessage> messages() {
        return trimmer.toSend(store.getMessages(id));
    }

    @Override
    public synchronized void clear() {
        store.deleteMessages(id);
    }
}
