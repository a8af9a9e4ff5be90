package dev.tandem.core.fleet;

import dev.tandem.core.fleet.AgentEvent.Kind;
import dev.tandem.core.fleet.Ledger.Ticket;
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

    private final AgentStateWriter books;
    private final Ledger ledger;
    private final TouchedFiles files;
    private final Delegations delegations;

    Turns(AgentStateWriter books, TouchedFiles files, Delegations delegations) {
        this.books = books;
        this.ledger = books.ledger;
        this.files = files;
        this.delegations = delegations;
    }

    /** Queues the host's message. */
    String accept(String text) throws IOException {
        if (ledger.halted) {
            throw new FleetException(
                    FleetException.Reason.WRONG_STATE, "The agent is in error and needs a restart: " + ledger.cause);
        }
        if (ledger.queue.size() >= MAX_QUEUED) {
            throw new FleetException(
                    FleetException.Reason.QUEUE_FULL, "%d messages are already waiting".formatted(MAX_QUEUED));
        }
        return books.enqueue(TurnOrigin.HOST, null, text);
    }

    /** Queues another agent's letter, unless it came before. */
    void receive(String sender, Ledger.Letter letter, String text) throws IOException {
        if (letter.number() > ledger.lettersReceived.getOrDefault(sender, 0L)) {
            ledger.lettersReceived.put(sender, letter.number());
            if (letter.origin() == TurnOrigin.REPORT) {
                delegations.closeOne();
            }
            books.enqueue(letter.origin(), sender, text);
            if (ledger.halted) {
                failWaitingTasks();
            }
        }
    }

    void beginNext() throws IOException {
        String text = books.texts.get(ledger.queue.getFirst().id);
        begin(ledger.queue.removeFirst(), text);
    }

    /** Opens a turn that the program began. */
    void beginOwn() {
        try {
            begin(new Ticket(books.texts.put(""), TurnOrigin.PROGRAM, null), "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void begin(Ticket ticket, String text) throws IOException {
        ledger.turn = ticket;
        delegations.turnBegins(ticket.origin);
        books.enter(AgentState.WORKING, "");
        books.emit(Kind.TURN_STARTED)
                .put("text", text)
                .put("origin", Json.name(ticket.origin))
                .put("sender", ticket.sender);
        files.turnBegins(books::warn);
    }

    /** What to tell the program, to begin the open turn or to go on with it. */
    String prompt() throws IOException {
        Ticket turn = ledger.openTurn();
        String text = books.texts.get(turn.id);
        if (text.isEmpty()) {
            return GO_ON;
        }
        if (turn.progressed) {
            // The quotation keeps the model on this turn even if its session was cut before the message was saved.
            return GO_ON + WORKING_ON + Clip.counted(text, QUOTED_CHARS);
        }
        String handOver = ledger.handOver == null ? "" : books.texts.get(ledger.handOver) + "\n\n";
        return handOver + delegations.roster() + (turn.cut ? GO_ON + WORKING_ON : "") + text;
    }

    /** Ends the open turn. The caller then moves the agent on from its state. */
    void finish(TurnOutcome outcome, String answer, String cause) throws IOException {
        Ticket ticket = ledger.openTurn();
        Map<String, FileChange> changes = files.turnEnds(books::warn);
        changes.entrySet().stream()
                .limit(MAX_FILE_EVENTS)
                .forEach(change -> books.emit(Kind.FILE_CHANGED)
                        .put("path", change.getKey())
                        .put("change", Json.name(change.getValue())));
        if (changes.size() > MAX_FILE_EVENTS) {
            books.warn("%d more files changed".formatted(changes.size() - MAX_FILE_EVENTS));
        }
        boolean answered = outcome == TurnOutcome.COMPLETED || outcome == TurnOutcome.BLOCKED;
        if (answered) {
            ledger.restarts = 0;
            if (!ticket.interrupting) {
                delegations.dispatch(answer);
            }
        }
        conclude(ticket, outcome, answer, cause);
        ledger.turn = null;
    }

    void cancelWaiting(String cause) throws IOException {
        while (!ledger.queue.isEmpty()) {
            conclude(ledger.queue.removeFirst(), TurnOutcome.CANCELLED, "", cause);
        }
    }

    /** A boss must not wait on a worker that only the host can bring back. */
    void failWaitingTasks() throws IOException {
        for (Ticket ticket : List.copyOf(ledger.queue)) {
            if (ticket.origin == TurnOrigin.TASK) {
                ledger.queue.remove(ticket);
                conclude(ticket, TurnOutcome.CANCELLED, "", "The agent is in error: " + ledger.cause);
            }
        }
    }

    private void conclude(Ticket ticket, TurnOutcome outcome, String answer, String cause) throws IOException {
        books.emit(Kind.TURN_ENDED)
                .put("turn", ticket.id)
                .put("outcome", Json.name(outcome))
                .put("answer", EventText.speech(answer))
                .put("cause", EventText.detail(cause));
        if (ticket.origin == TurnOrigin.TASK && ticket.sender != null) {
            delegations.report(ticket.sender, books.texts.get(ticket.id), outcome, answer, cause);
        }
    }
}
