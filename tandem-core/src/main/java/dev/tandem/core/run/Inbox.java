package dev.tandem.core.run;

import dev.tandem.core.message.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** The messages that a host has sent to a live run, and that the run has not stored yet. Safe for many threads. */
final class Inbox {
    private static final int MAX_WAITING = 100;

    private final List<Message> waiting = new ArrayList<>();
    private volatile Function<String, Message> admit = Message::user;
    private Consumer<Message> keep = message -> {};
    private boolean closed;

    /** Sets what checks each text, on the sender's thread, and makes a message of it. */
    void admitWith(Function<String, Message> check) {
        admit = check;
    }

    /** Sets what saves each message before it is acknowledged, and adds those that a resumed run had not read. */
    synchronized void keepWith(Consumer<Message> save, List<Message> unread) {
        keep = save;
        waiting.addAll(unread);
    }

    /** Returns false if the run takes no more. */
    boolean add(String text) {
        Message message = admit.apply(text);
        synchronized (this) {
            if (waiting.size() == MAX_WAITING) {
                throw new IllegalStateException("The run has %d messages waiting already".formatted(MAX_WAITING));
            }
            if (closed) {
                return false;
            }
            keep.accept(message);
            return waiting.add(message);
        }
    }

    synchronized List<Message> take() {
        List<Message> taken = List.copyOf(waiting);
        waiting.clear();
        return taken;
    }

    /** Takes no more, unless a message is waiting. Returns whether it closed. */
    synchronized boolean closeIfEmpty() {
        closed = waiting.isEmpty();
        return closed;
    }

    /** Takes no more, and gives what was waiting. */
    synchronized List<Message> close() {
        closed = true;
        admit = Message::user;
        return take();
    }
}
