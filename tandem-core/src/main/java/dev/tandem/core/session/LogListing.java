package dev.tandem.core.session;

import dev.tandem.core.session.internal.ListingKey;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Puts a folder's logs in order of a time, latest first, while reading as few as it can. No time in a log is later than
 * its file's last change, so a log is read only once that bound reaches the front. What was read is kept until the file
 * changes.
 */
final class LogListing {
    /** How far a file's time may lag the clock: a kernel tick, or on a file system that keeps whole seconds, two. */
    private static final Duration TICK = Duration.ofMillis(20);

    private static final Duration COARSE_TICK = Duration.ofSeconds(2);

    private final Path folder;
    private final Function<String, Optional<Session>> reader;
    private final Function<Session, Instant> time;
    private final Map<String, Known> known = new HashMap<>();

    /** A log in its place. It has no session if it cannot be read. */
    record Entry(ListingKey key, Optional<Session> session) {}

    private record Stamp(@Nullable Object fileKey, long size, Instant modified) {
        Instant bound() {
            return modified.plus(modified.truncatedTo(ChronoUnit.SECONDS).equals(modified) ? COARSE_TICK : TICK);
        }
    }

    private record Known(Stamp stamp, Entry entry) {}

    /** The {@code reader} gives nothing for a log that it cannot read. */
    LogListing(Path folder, Function<String, Optional<Session>> reader, Function<Session, Instant> time) {
        this.folder = folder;
        this.reader = reader;
        this.time = time;
    }

    /** The first {@code count} logs that pass the test. */
    synchronized List<Entry> first(long count, Predicate<Entry> test) {
        Map<String, Stamp> stamps = stamps();
        known.keySet().retainAll(stamps.keySet());
        Queue<Map.Entry<ListingKey, Stamp>> queue = new PriorityQueue<>(Map.Entry.comparingByKey());
        stamps.forEach((id, stamp) -> queue.add(Map.entry(new ListingKey(stamp.bound(), id), stamp)));
        List<Entry> found = new ArrayList<>();
        while (found.size() < count && !queue.isEmpty()) {
            Map.Entry<ListingKey, Stamp> next = queue.remove();
            Entry entry = read(next.getKey().id(), next.getValue());
            if (!entry.key().equals(next.getKey())) {
                queue.add(Map.entry(entry.key(), next.getValue()));
            } else if (test.test(entry)) {
                found.add(entry);
            }
        }
        return found;
    }

    /** A log whose file's time was set back takes its place by that time, so that paging cannot pass it over. */
    private Entry read(String id, Stamp stamp) {
        Known old = known.get(id);
        if (old != null && old.stamp().equals(stamp)) {
            return old.entry();
        }
        Optional<Session> session = reader.apply(id);
        Instant place = session.map(time).filter(stamp.bound()::isAfter).orElse(stamp.bound());
        Entry entry = new Entry(new ListingKey(place, id), session);
        if (session.isPresent()) {
            known.put(id, new Known(stamp, entry));
        }
        return entry;
    }

    private Map<String, Stamp> stamps() {
        Map<String, Stamp> stamps = new HashMap<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                Optional<String> id = LogNames.idOf(String.valueOf(file.getFileName()));
                if (id.isPresent()) {
                    stamp(file).ifPresent(stamp -> stamps.put(id.get(), stamp));
                }
            }
            return stamps;
        } catch (NoSuchFileException noSessionsYet) {
            return stamps;
        } catch (IOException e) {
            throw new SessionStoreException("Cannot list the sessions: " + e, e);
        }
    }

    private static Optional<Stamp> stamp(Path file) throws IOException {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return Optional.of(new Stamp(
                    attributes.fileKey(),
                    attributes.size(),
                    attributes.lastModifiedTime().toInstant()));
        } catch (NoSuchFileException deletedMeanwhile) {
            return Optional.empty();
        }
    }
}
