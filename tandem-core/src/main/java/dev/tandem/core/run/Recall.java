package dev.tandem.core.run;

import dev.tandem.core.internal.text.Clip;
import dev.tandem.core.memory.Memory;
import dev.tandem.core.memory.MemoryStore;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Role;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * The memories that a run offers its model. They are searched at the start and at each cut, when the provider's prompt
 * cache is lost anyway. A run does without memory rather than fail.
 */
final class Recall {
    private static final int MEMORIES_OFFERED = 8;
    private static final int RECENT_MESSAGES = 6;
    private static final int MAX_RECENT_CHARS = 300;
    private static final Duration TIME = Duration.ofSeconds(10);

    private final Member member;
    private final String task;
    private List<Memory> memories = List.of();

    Recall(Member member, String task) throws InterruptedException {
        this.member = member;
        this.task = task;
        search(task);
    }

    List<Memory> memories() {
        return memories;
    }

    /** Searches again, for the task and for what the run is doing now. Returns whether the memories changed. */
    boolean refresh(List<Message> history) throws InterruptedException {
        StringBuilder query = new StringBuilder(task);
        for (Message message : history.subList(Math.max(0, history.size() - RECENT_MESSAGES), history.size())) {
            if (message.role() != Role.TOOL) {
                query.append('\n').append(Clip.head(message.text(), MAX_RECENT_CHARS));
                message.toolCalls().stream()
                        .limit(1)
                        .forEach(call -> query.append('\n').append(Clip.head(call.argumentsJson(), MAX_RECENT_CHARS)));
            }
        }
        List<Memory> before = memories;
        search(query.toString());
        return !memories.equals(before);
    }

    private void search(String query) throws InterruptedException {
        if (member.setup.memory.isEmpty() || query.isBlank()) {
            return;
        }
        MemoryStore store = member.setup.memory.get();
        FutureTask<List<Memory>> search = new FutureTask<>(
                ToolJob.within(member.span, () -> store.search(member.team.memoryScopes, query, MEMORIES_OFFERED)));
        member.setup.threads.execute(search);
        try {
            memories = search.get(TIME.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            member.warn("Going on without memory: " + Objects.requireNonNullElse(e.getCause(), e));
        } finally {
            search.cancel(true);
        }
    }
}
