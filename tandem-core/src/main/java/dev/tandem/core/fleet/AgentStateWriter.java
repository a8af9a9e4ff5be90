package dev.tandem.core.fleet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.fleet.AgentEvent.Kind;
import dev.tandem.core.fleet.internal.store.Journal;
import dev.tandem.core.fleet.internal.store.Json;
import dev.tandem.core.fleet.internal.store.TextStore;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gathers changes to an agent's stored state with the events that report them, and commits both at once. */
final class AgentStateWriter {
    final StoredState stored;
    final TextStore texts;

    /** How far the process's output has been read. */
    long offset;

    private final String agentId;
    private final Journal journal;
    private final Consumer<AgentEvent.TurnEnded> onTurnEnded;
    private final List<ObjectNode> pending = new ArrayList<>();
    private Set<String> committedTexts = Set.of();

    AgentStateWriter(String agentId, Journal journal, TextStore texts, Consumer<AgentEvent.TurnEnded> onTurnEnded)
            throws IOException {
        this.agentId = agentId;
        this.journal = journal;
        this.texts = texts;
        this.onTurnEnded = onTurnEnded;
        this.stored = StoredState.fromJson(journal.head().state());
        this.offset = journal.head().offset();
    }

    long lastSequence() {
        return journal.head().lastSequence() + pending.size();
    }

    /** Adds an event to the open turn. The caller fills in its fields. */
    ObjectNode emit(Kind kind) {
        ObjectNode event = Json.object()
                .put("seq", lastSequence() + 1)
                .put("type", Json.name(kind))
                .put("agent", agentId)
                .put("time", Instant.now().toEpochMilli());
        if (stored.turn != null) {
            event.put("turn", stored.turn.id);
        }
        pending.add(event);
        return event;
    }

    void warn(String text) {
        emit(Kind.WARNING).put("text", EventText.detail(text));
    }

    void enter(AgentState next, String cause) {
        if (!stored.state.mayBecome(next)) {
            throw new IllegalStateException("An agent cannot go from %s to %s".formatted(stored.state, next));
        }
        stored.state = next;
        stored.cause = cause;
        stored.halted = false;
        ObjectNode event = emit(Kind.STATE_CHANGED).put("state", Json.name(next));
        if (!cause.isEmpty()) {
            event.put("cause", cause);
        }
    }

    /** Queues a message, and returns the id of its turn. */
    String enqueue(TurnOrigin origin, @Nullable String sender, String text) throws IOException {
        String id = texts.put(text);
        stored.queue.add(new StoredState.PendingTurn(id, origin, sender));
        emit(Kind.QUEUED).put("turn", id).put("origin", Json.name(origin));
        return id;
    }

    void resolveApproval(String id, boolean allowed) {
        if (stored.approvals.removeIf(
                approval -> approval.request().approvalId().equals(id))) {
            emit(Kind.APPROVAL_RESOLVED).put("approval", id).put("allowed", allowed);
        }
    }

    void withdrawApprovals() {
        List.copyOf(stored.approvals)
                .forEach(open -> resolveApproval(open.request().approvalId(), false));
    }

    void measure(ContextMeter meter, double threshold) {
        if (!meter.equals(stored.context)) {
            stored.context = meter;
            emit(Kind.CONTEXT_MEASURED).set("context", meter.toJson());
            boolean over = meter.fraction().orElse(0) >= threshold;
            if (over && !stored.overThreshold) {
                emit(Kind.CONTEXT_THRESHOLD).set("context", meter.toJson());
            }
            stored.overThreshold = over;
        }
    }

    /** Forgets the session, so that the next process starts a new one. */
    void dropSession() {
        stored.session = null;
        stored.sessionProven = false;
        stored.sessionCost = null;
        if (stored.turn != null) {
            stored.turn.progressed = false;
        }
        measure(stored.context.withUsed(0), 1);
    }

    /**
     * Writes everything since the last commit. A commit that takes or finishes a message is also forced to the disk;
     * the rest can be read again from the program's output.
     */
    void commit(Runnable beforeReadersSee) throws IOException {
        List<ObjectNode> events = List.copyOf(pending);
        journal.commit(events, offset, Json.tree(stored), beforeReadersSee);
        pending.clear();
        Set<String> needed = stored.textIds();
        if (!needed.equals(committedTexts)) {
            journal.sync();
            texts.keepOnly(needed);
            committedTexts = needed;
        }
        for (ObjectNode event : events) {
            if (AgentEvent.fromJson(event) instanceof AgentEvent.TurnEnded ended) {
                onTurnEnded.accept(ended);
            }
        }
    }
}
