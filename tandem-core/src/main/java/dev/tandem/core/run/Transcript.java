package dev.tandem.core.run;

import dev.tandem.core.message.Message;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.session.SessionLease;
import dev.tandem.core.session.SessionStore;
import dev.tandem.core.window.Cut;
import dev.tandem.core.window.Payload;
import dev.tandem.core.window.WindowRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/** The part of a session that a run needs, kept in step with the store through the run's lease. */
final class Transcript {
    static final String INTERRUPTED =
            "The call was interrupted. It may or may not have taken effect, and was not run again.";

    private final Run run;
    private final SessionLease lease;
    private final List<Message> messages;
    private final Recaps recaps;

    /** The stored form of the messages that were annotated, by position. */
    private final Map<Long, Message> unannotated = new HashMap<>();

    private long firstPosition;
    private Cut cut;

    Transcript(Run run, SessionStore store, SessionLease lease, SessionNotes notes) {
        this.run = run;
        this.lease = lease;
        this.cut = store.get(run.sessionId()).cut();
        this.firstPosition = cut.request();
        this.messages = new ArrayList<>(store.messages(run.sessionId(), firstPosition));
        this.recaps = new Recaps(notes, this::stored);
        recaps.catchUp(store, run.sessionId(), cut);
    }

    private List<Message> stored(long from, long to) {
        return LongStream.range(from, to)
                .mapToObj(at -> unannotated.getOrDefault(at, messages.get(Math.toIntExact(at - firstPosition))))
                .toList();
    }

    /** The position of the next message. */
    long end() {
        return firstPosition + messages.size();
    }

    /** The index of the last message that is not a tool's, or -1. */
    private int lastTurn() {
        int last = messages.size() - 1;
        while (last >= 0 && messages.get(last).role() == Role.TOOL) {
            last--;
        }
        return last;
    }

    /** The model's answer at this position, unless anything but results has followed it. */
    Optional<Message> openAnswer(long position) {
        int last = lastTurn();
        return last >= 0 && firstPosition + last == position
                ? Optional.of(messages.get(last)).filter(message -> message.role() == Role.ASSISTANT)
                : Optional.empty();
    }

    /** How many of the latest answer's calls have a result. Results are stored in the order of the calls. */
    int answeredCalls() {
        return messages.subList(lastTurn() + 1, messages.size()).stream()
                .mapToInt(message -> message.toolResults().size())
                .sum();
    }

    boolean endsWith(Message message) {
        return !messages.isEmpty() && messages.get(messages.size() - 1).equals(message);
    }

    /** Gives a result to each call that a killed process left without one. */
    void closeOpenCalls() {
        int last = lastTurn();
        if (last < 0) {
            return;
        }
        List<String> open = new ArrayList<>(
                messages.get(last).toolCalls().stream().map(ToolCallPart::id).toList());
        messages.subList(last + 1, messages.size())
                .forEach(message -> message.toolResults().forEach(result -> open.remove(result.callId())));
        if (!open.isEmpty()) {
            append(Message.of(
                    Role.TOOL,
                    open.stream()
                            .map(id -> ToolResultPart.error(id, INTERRUPTED))
                            .toList()));
        }
    }

    void append(Message message) {
        long position = lease.append(message);
        messages.add(message);
        run.emit(new RunEvent.MessageStored(position, message));
    }

    /** Adds text to the latest message as the model sees it in this run, but not as it is stored. */
    void annotateLatest(String text) {
        Message latest = messages.get(messages.size() - 1);
        unannotated.putIfAbsent(firstPosition + messages.size() - 1, latest);
        List<Part> parts = new ArrayList<>(latest.parts());
        parts.add(TextPart.of(text));
        messages.set(messages.size() - 1, Message.of(latest.role(), parts));
    }

    /** The messages that the cut keeps, but for a request that it keeps apart. */
    List<Message> kept() {
        return messages.subList(Math.toIntExact(Math.max(0, cut.position() - firstPosition)), messages.size());
    }

    WindowRequest.Builder into(WindowRequest.Builder request) {
        return request.history(messages, firstPosition).cut(cut).recaps(recaps::at);
    }

    /** Whether the payload leaves out more than the last one did. */
    boolean isCutBy(Payload payload) {
        return !payload.cut().equals(cut);
    }

    void moveTo(Payload payload) {
        if (!isCutBy(payload)) {
            return;
        }
        cut = payload.cut();
        lease.saveCut(cut);
        recaps.moveTo(cut);
        // A host's own window may move the cut back, to before what this run has read.
        if (cut.request() > firstPosition) {
            messages.subList(0, Math.toIntExact(cut.request() - firstPosition)).clear();
            firstPosition = cut.request();
        }
        run.emit(new RunEvent.WindowCut(payload.omittedMessages()));
    }
}
