package dev.tandem.benchmarks.window;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.tandem.context.SlidingWindow;
import dev.tandem.core.memory.Memory;
import dev.tandem.core.memory.MemoryScope;
import dev.tandem.core.memory.MemoryStore;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Role;
import dev.tandem.core.window.Cut;
import dev.tandem.core.window.Payload;
import dev.tandem.core.window.Window;
import dev.tandem.core.window.WindowRequest;
import java.util.ArrayList;
import java.util.List;

/** The sliding window with its default settings, given the whole history on every turn. */
final class Ours implements Contender {
    private static final MemoryScope SCOPE = MemoryScope.project("benchmark");
    private static final int RECALLED = 8;

    private final Window window = SlidingWindow.forModel(Main.MODEL);
    private final MemoryStore store = MemoryStore.inMemory();
    private final List<Message> history = new ArrayList<>();
    private List<Memory> recalled = List.of();
    private List<Message> sent = List.of();
    private Cut cut = Cut.NONE;

    Ours(int memories) {
        Script facts = new Script(7);
        for (int i = 0; i < memories; i++) {
            store.put(SCOPE, facts.prose(25));
        }
    }

    @Override
    public void turn(List<Message> ours, List<ChatMessage> theirs) {
        history.addAll(ours);
        Message latest = history.get(history.size() - 1);
        if (latest.role() == Role.USER) {
            recalled = store.search(List.of(SCOPE), latest.text(), RECALLED);
        }
        Payload payload = window.build(WindowRequest.builder(Main.WINDOW_TOKENS)
                .answerTokens(Main.ANSWER_TOKENS)
                .system(Script.SYSTEM)
                .history(history)
                .memories(recalled)
                .cut(cut)
                .build());
        cut = payload.cut();
        sent = payload.request().messages();
    }

    @Override
    public List<ChatMessage> payload() {
        List<ChatMessage> messages = new ArrayList<>(List.of(SystemMessage.from(Script.SYSTEM)));
        messages.addAll(Peer.convert(sent));
        return messages;
    }

    int historySize() {
        return history.size();
    }
}
