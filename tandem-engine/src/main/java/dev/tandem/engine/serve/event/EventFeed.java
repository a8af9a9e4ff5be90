package dev.tandem.engine.serve.event;

import dev.tandem.engine.serve.http.EventSource;
import dev.tandem.engine.serve.http.Frame;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** One reader's view of the bus. */
public final class EventFeed implements EventSource {
    /** Small, since a stalled reader holds on to its page. */
    private static final int PAGE = 256;

    private final EventBus bus;
    private final Predicate<Subject> filter;
    private final List<Frame> notices = new ArrayList<>();
    private Optional<CompletableFuture<Long>> lastId = Optional.empty();
    private long position;

    /** The events after the given id that pass the filter. */
    public EventFeed(EventBus bus, long after, Predicate<Subject> filter) {
        this.bus = bus;
        this.position = after;
        this.filter = filter;
    }

    /** Starts with the two notices that clients expect of a stream. */
    public EventFeed withGreeting() {
        notices.add(Frame.notice("server.connected", Map.of("lastEventID", position)));
        notices.add(Frame.notice("engine.lifecycle.ready", Map.of("status", "ready")));
        return this;
    }

    /** Ends once this id is known, and has been passed. */
    public EventFeed until(CompletableFuture<Long> id) {
        lastId = Optional.of(id);
        return this;
    }

    @Override
    public List<Frame> next(Duration patience) throws InterruptedException {
        List<Frame> frames = new ArrayList<>(notices);
        notices.clear();
        Duration wait = frames.isEmpty() ? patience : Duration.ZERO;
        EventBus.Page page;
        do {
            page = bus.after(position, PAGE, wait);
            if (page.lost()) {
                frames.add(Frame.notice("server.events.lost", Map.of("lastEventID", position)));
            }
            page.entries().stream()
                    .filter(entry -> filter.test(entry.subject()))
                    .forEach(entry -> frames.add(entry.frame()));
            position = page.end();
            wait = Duration.ZERO;
        } while (frames.isEmpty() && page.entries().size() == PAGE);
        return frames;
    }

    @Override
    public boolean hasEnded() {
        return notices.isEmpty()
                && lastId.filter(id -> id.isDone() && position >= id.join()).isPresent();
    }

    /** What there is now, without waiting. */
    public List<Frame> available() throws InterruptedException {
        long end = bus.newest();
        List<Frame> frames = new ArrayList<>();
        do {
            frames.addAll(next(Duration.ZERO));
        } while (position < end);
        return frames;
    }
}
