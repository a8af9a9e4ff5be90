package dev.tandem.engine.serve.event;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.engine.serve.http.Frame;
import dev.tandem.engine.serve.http.Json;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The server's recent events, numbered without gaps. Publishing never waits for a reader: each reader has a position
 * in this log, and is told if the events at that position have been overwritten.
 *
 * <p>Numbers start from the clock, in microseconds. An id from before a restart is then simply too old, and is never
 * mistaken for a new event's.
 */
public final class EventBus {
    private static final int MAX_EVENTS = 100_000;
    private static final long MAX_BYTES = 48L << 20;
    private static final int SCHEMA_VERSION = 1;

    /** An event, with what readers choose it by. */
    record Entry(long id, EventType type, Subject subject, Frame frame) {}

    /** The entries that follow a place in the log. If {@code lost}, some between are gone. */
    record Page(List<Entry> entries, boolean lost, long end) {}

    private final @Nullable Entry[] ring;
    private final long maxBytes;
    private final long origin = System.currentTimeMillis() * 1000;
    private long dropped = origin;
    private long newest = origin;
    private long bytes;

    public EventBus() {
        this(MAX_EVENTS, MAX_BYTES);
    }

    EventBus(int maxEvents, long maxBytes) {
        this.ring = new Entry[maxEvents];
        this.maxBytes = maxBytes;
    }

    /** The event's properties are the fields of {@code details}, a record or a map, and the subject's ids. */
    public synchronized void publish(EventType type, Subject subject, Object details) {
        ObjectNode properties = Json.tree(details);
        long id = newest + 1;
        ObjectNode envelope = Json.object()
                .put("event_id", Long.toString(id))
                .put("seq", id)
                .put("schema_version", SCHEMA_VERSION)
                .put("occurred_at_ms", System.currentTimeMillis())
                .put("session_id", subject.sessionId());
        properties.put("sessionID", subject.sessionId());
        subject.runId().ifPresent(run -> {
            envelope.put("run_id", run);
            properties.put("runID", run);
        });
        ObjectNode event = Json.object().put("type", type.wireName());
        event.set("properties", properties);
        Frame frame = Frame.of(id, event.set("envelope", envelope));
        while (dropped < newest && (newest - dropped == ring.length || bytes + frame.size() > maxBytes)) {
            bytes -= entry(++dropped).frame().size();
            ring[slot(dropped)] = null;
        }
        ring[slot(id)] = new Entry(id, type, subject, frame);
        bytes += frame.size();
        newest = id;
        notifyAll();
    }

    /** The id of the latest event. A reader that starts after it gets only what is still to come. */
    public synchronized long newest() {
        return newest;
    }

    /** Waits at most this long for an entry after the given id. 0 stands for the start of this process. */
    synchronized Page after(long id, int limit, Duration patience) throws InterruptedException {
        long from = id == 0 ? origin : id;
        long deadline = System.nanoTime() + patience.toNanos();
        while (from == newest && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        boolean lost = from < dropped || from > newest;
        long start = lost ? dropped : from;
        long end = Math.min(newest, start + limit);
        return new Page(
                LongStream.rangeClosed(start + 1, end).mapToObj(this::entry).toList(), lost, end);
    }

    private Entry entry(long id) {
        return Objects.requireNonNull(ring[slot(id)]);
    }

    private int slot(long id) {
        return (int) (id % ring.length);
    }
}
