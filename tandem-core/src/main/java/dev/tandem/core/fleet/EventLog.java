package dev.tandem.core.fleet;

import dev.tandem.core.fleet.internal.store.Journal;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * An agent's events, from the oldest that is retained. Every reader has its own place in the log, so a slow one holds
 * up nobody. One that falls behind the log's size limit sees a jump in the sequence numbers.
 */
public final class EventLog {
    private static final System.Logger LOG = System.getLogger(EventLog.class.getName());
    private static final int PAGE = 512;
    private static final Duration FOR_EVER = Duration.ofNanos(Long.MAX_VALUE);

    private final Journal journal;

    EventLog(Journal journal) {
        this.journal = journal;
    }

    /** The newest event's number, or 0. */
    public long lastSequence() {
        return journal.head().lastSequence();
    }

    /**
     * The next events after the given number, oldest first. It may give fewer than there are, but none only at the end.
     *
     * @param after 0 for the start
     */
    public List<AgentEvent> read(long after, int limit) {
        if (after < 0 || limit < 1) {
            throw new IllegalArgumentException("Cannot read %d events after number %d".formatted(limit, after));
        }
        try {
            return journal.read(after, limit).stream().map(AgentEvent::fromJson).toList();
        } catch (IOException e) {
            throw new FleetException("read the agent's events", e);
        }
    }

    /** Like {@link #read}, but waits for an event. Empty if the time runs out, or the agent is deleted or closed. */
    public List<AgentEvent> await(long after, int limit, Duration patience) throws InterruptedException {
        journal.await(after, patience);
        return read(after, limit);
    }

    /** Every event up to now that follows the given number, read as the stream is consumed. */
    public Stream<AgentEvent> stream(long after) {
        long last = lastSequence();
        return Stream.iterate(
                        read(after, PAGE),
                        page -> !page.isEmpty() && page.get(0).sequence() <= last,
                        page -> read(page.get(page.size() - 1).sequence(), PAGE))
                .flatMap(List::stream)
                .filter(event -> event.sequence() <= last);
    }

    /**
     * Calls the listener with each event after the given number, in order, on a thread of its own. The listener may
     * block, and may call the fleet. What it throws is logged. It ends when the agent is deleted or the fleet closed.
     */
    public Subscription subscribe(long after, Consumer<? super AgentEvent> listener) {
        if (after < 0) {
            throw new IllegalArgumentException("Cannot listen after number " + after);
        }
        AtomicBoolean open = new AtomicBoolean(true);
        Thread thread = Threads.start("tandem-fleet-listener", () -> feed(after, listener, open));
        return () -> {
            if (open.getAndSet(false) && !thread.equals(Thread.currentThread())) {
                thread.interrupt();
            }
        };
    }

    private void feed(long after, Consumer<? super AgentEvent> listener, AtomicBoolean open) {
        try {
            for (long seen = after; open.get() && journal.await(seen, FOR_EVER); ) {
                long last = lastSequence();
                List<AgentEvent> page = read(seen, PAGE);
                page.stream().takeWhile(event -> open.get()).forEach(event -> tell(listener, event));
                seen = page.isEmpty() ? last : page.get(page.size() - 1).sequence();
                // A listener may leave the flag set. Only closing ends the subscription.
                Thread.interrupted();
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private static void tell(Consumer<? super AgentEvent> listener, AgentEvent event) {
        try {
            listener.accept(event);
        } catch (RuntimeException e) {
            LOG.log(System.Logger.Level.WARNING, "A listener failed on event " + event.sequence(), e);
        }
    }

    /** A listener's registration. Only the fleet implements it. */
    public interface Subscription extends AutoCloseable {
        /** Ends it, and interrupts the listener if it is running. */
        @Override
        void close();
    }
}
