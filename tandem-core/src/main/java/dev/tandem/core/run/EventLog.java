package dev.tandem.core.run;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A run's events, kept so that each reader can go at its own pace. The run only ever appends, so no reader can hold it
 * up, and one that comes late misses nothing.
 */
final class EventLog implements Iterable<RunEvent> {
    private static final System.Logger LOG = System.getLogger(EventLog.class.getName());

    private final List<RunEvent> events = new ArrayList<>();
    private final List<Subscription> subscriptions = new ArrayList<>();
    private final Executor threads;
    private boolean ended;

    EventLog(Executor threads) {
        this.threads = threads;
    }

    synchronized void add(Run run, RunEvent event) {
        if (ended) {
            return;
        }
        event.stamp(run, events.size());
        events.add(event);
        ended = event instanceof RunEvent.Finished;
        subscriptions.forEach(Subscription::wake);
        notifyAll();
    }

    synchronized void subscribe(Consumer<? super RunEvent> listener) {
        Subscription subscription = new Subscription(listener);
        subscriptions.add(subscription);
        subscription.wake();
    }

    /** Waits until every listener has received every event, or until the timeout. */
    synchronized void awaitListeners(Duration timeout) throws InterruptedException {
        long deadline = System.nanoTime() + timeout.toNanos();
        while (subscriptions.stream().anyMatch(subscription -> subscription.busy) && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
    }

    private synchronized boolean awaitEvent(int index) {
        try {
            while (index >= events.size() && !ended) {
                wait();
            }
            return index < events.size();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted while waiting for a run's events");
        }
    }

    private synchronized RunEvent get(int index) {
        return events.get(index);
    }

    @Override
    public Iterator<RunEvent> iterator() {
        return Stream.iterate(0, this::awaitEvent, index -> index + 1)
                .map(this::get)
                .iterator();
    }

    /** Holds a thread only while it has events to deliver. Its state is guarded by the log. */
    private final class Subscription {
        private final Consumer<? super RunEvent> listener;
        private int next;
        private boolean busy;

        Subscription(Consumer<? super RunEvent> listener) {
            this.listener = listener;
        }

        void wake() {
            if (!busy) {
                threads.execute(this::deliver);
                busy = true;
            }
        }

        private void deliver() {
            for (List<RunEvent> batch = take(); !batch.isEmpty(); batch = take()) {
                for (RunEvent event : batch) {
                    try {
                        listener.accept(event);
                    } catch (Throwable e) {
                        LOG.log(System.Logger.Level.WARNING, "A listener threw on " + event, e);
                    }
                }
            }
        }

        private List<RunEvent> take() {
            synchronized (EventLog.this) {
                List<RunEvent> batch = List.copyOf(events.subList(next, events.size()));
                next = events.size();
                busy = !batch.isEmpty();
                EventLog.this.notifyAll();
                return batch;
            }
        }
    }
}
