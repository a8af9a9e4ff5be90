package dev.tandem.core.fleet;

import dev.tandem.core.fleet.AgentEvent.Kind;
import dev.tandem.core.fleet.StoredState.PendingTurn;
import dev.tandem.core.fleet.internal.store.Json;
import dev.tandem.core.internal.text.Clip;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;

/** An agent's queue, and the opening and closing of its turns. Every outcome is given here, and nowhere else. */
final class Turns {
    static final int MAX_QUEUED = 256;

    private static final int MAX_FILE_EVENTS = 1000;
    private static final int QUOTED_CHARS = 1000;
    private static final String GO_ON =
            "Your process was restarted in the middle of a turn. Go on with that turn from where "
                    + "it stopped. Check the effect of any unfinished step before you repeat it.";
    private static final String WORKING_ON = " You were working on this:\n\n";

    private final AgentStateWriter writer;
    private final StoredState stored;
    private final TouchedFiles files;
    private final Delegations delegations;

    Turns(AgentStateWriter writer, TouchedFiles files, Delegations delegations) {
        this.writer = writer;
        this.stored = writer.stored;
        this.files = files;
        this.delegations = delegations;
    }

    /** Queues the host's message. */
    String accept(String text) throws IOException {
        if (stored.halted) {
            throw new FleetException(
                    FleetException.Reason.WRONG_STATE, "The agent is in error and needs a restart: " + stored.cause);
        }
        if (stored.queue.size() >= MAX_QUEUED) {
            throw new FleetException(
                    FleetException.Reason.QUEUE_FULL, "%d messages are already waiting".formatted(MAX_QUEUED));
        }
        return writer.enqueue(TurnOrigin.HOST, null, text);
    }

    /** Queues another agent's delivery, unless it came before. */
    void receive(String sender, StoredState.Delivery delivery, String text) throws IOException {
        if (delivery.number() > stored.deliveriesReceived.getOrDefault(sender, 0L)) {
            stored.deliveriesReceived.put(sender, delivery.number());
            if (delivery.origin() == TurnOrigin.REPORT) {
                delegations.closeOne();
            }
            writer.enqueue(delivery.origin(), sender, text);
            if (stored.halted) {
                failWaitingTasks();
            }
        }
    }

    void beginNext() throws IOException {
        String text = writer.texts.get(stored.queue.getFirst().id);
        begin(stored.queue.removeFirst(), text);
    }

    /** Opens a turn that the program began. */
    void beginOwn() {
        try {
            begin(new PendingTurn(writer.texts.put(""), TurnOrigin.PROGRAM, null), "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void begin(PendingTurn turn, String text) throws IOException {
        stored.turn = turn;
        delegations.turnBegins(turn.origin);
        writer.enter(AgentState.WORKING, "");
        writer.emit(Kind.TURN_STARTED)
                .put("text", text)
                .put("origin", Json.name(turn.origin))
                .put("sender", turn.sender);
        files.turnBegins(writer::warn);
    }

    /** What to tell the program, to begin the open turn or to go on with it. */
    String prompt() throws IOException {
        PendingTurn turn = stored.openTurn();
        String text = writer.texts.get(turn.id);
        if (text.isEmpty()) {
            return GO_ON;
        }
        if (turn.progressed) {
            // The quotation keeps the model on this turn even if its session was cut before the message was saved.
            return GO_ON + WORKING_ON + Clip.counted(text, QUOTED_CHARS);
        }
        String handOver = stored.handOver == null ? "" : writer.texts.get(stored.handOver) + "\n\n";
        return handOver + delegations.roster() + (turn.cut ? GO_ON + WORKING_ON : "") + text;
    }

    /** Ends the open turn. The caller then moves the agent on from its state. */
    void finish(TurnOutcome outcome, String answer, String cause) throws IOException {
        PendingTurn turn = stored.openTurn();
        Map<String, FileChange> changes = files.turnEnds(writer::warn);
        changes.entrySet().stream()
                .limit(MAX_FILE_EVENTS)
                .forEach(change -> writer.emit(Kind.FILE_CHANGED)
                        .put("path", change.getKey())
                        .put("change", Json.name(change.getValue())));
        if (changes.size() > MAX_FILE_EVENTS) {
            writer.warn("%d more files changed".formatted(changes.size() - MAX_FILE_EVENTS));
        }
        boolean answered = outcome == TurnOutcome.COMPLETED || outcome == TurnOutcome.BLOCKED;
        if (answered) {
            stored.restarts = 0;
            if (!turn.interrupting) {
                delegations.dispatch(answer);
            }
        }
        conclude(turn, outcome, answer, cause);
        stored.turn = null;
    }

    void cancelWaiting(String cause) throws IOException {
        while (!stored.queue.isEmpty()) {
            conclude(stored.queue.removeFirst(), TurnOutcome.CANCELLED, "", cause);
        }
    }

    /** A boss must not wait on a worker that only the host can bring back. */
    void failWaitingTasks() throws IOException {
        for (PendingTurn turn : List.copyOf(stored.queue)) {
            if (turn.origin == TurnOrigin.TASK) {
                stored.queue.remove(turn);
                conclude(turn, TurnOutcome.CANCELLED, "", "The agent is in error: " + stored.cause);
            }
        }
    }

    private void conclude(PendingTurn turn, TurnOutcome outcome, String answer, String cause) throws IOException {
        writer.emit(Kind.TURN_ENDED)
                .put("turn", turn.id)
                .put("outcome", Json.name(outcome))
                .put("answer", EventText.answer(answer))
                .put("cause", EventText.detail(cause));
        if (turn.origin == TurnOrigin.TASK && turn.sender != null) {
            delegations.report(turn.sender, writer.texts.get(turn.id), outcome, answer, cause);
        }
    }
}
