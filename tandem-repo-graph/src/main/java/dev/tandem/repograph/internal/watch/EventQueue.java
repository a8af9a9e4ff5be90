package dev.tandem.repograph.internal.watch;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import java.io.Closeable;
import java.io.IOException;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * Linux's reports of file changes, with a way to be sure of having them all.
 *
 * <p>The kernel queues an inotify event before the write that caused it returns, but the JDK passes events on from a
 * thread of its own, a little later. All watches of one service share one ordered queue. So {@link #drain} writes to a
 * marker file and waits for that event: every earlier change has then arrived. The marker and its folder are deleted as
 * soon as they are open, and inotify goes on reporting writes to them.
 */
final class EventQueue implements Closeable {
    private static final Duration MARKER_TIMEOUT = Duration.ofSeconds(2);

    /**
     * A user may have few watch services, often 128, and the JDK never frees one that is not closed. So those of graphs
     * that were dropped without being closed are freed when another opens. A {@code Cleaner} would need a lasting thread.
     */
    private static final Map<Reference<?>, WatchService> OPEN = new ConcurrentHashMap<>();

    private static final ReferenceQueue<EventQueue> DROPPED = new ReferenceQueue<>();

    private final WatchService service;
    private final FileChannel marker;
    private final WatchKey markerKey;
    private final Reference<EventQueue> self = new PhantomReference<>(this, DROPPED);

    private EventQueue(WatchService service, FileChannel marker, WatchKey markerKey) {
        this.service = service;
        this.marker = marker;
        this.markerKey = markerKey;
        OPEN.put(self, service);
    }

    static EventQueue open() throws IOException {
        for (Reference<?> dropped = DROPPED.poll(); dropped != null; dropped = DROPPED.poll()) {
            release(dropped);
        }
        WatchService service = FileSystems.getDefault().newWatchService();
        try {
            Path folder = Files.createTempDirectory("tandem-watch-");
            try {
                // On Linux this option deletes the file at once.
                FileChannel marker = FileChannel.open(
                        folder.resolve("marker"),
                        StandardOpenOption.CREATE_NEW,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.DELETE_ON_CLOSE);
                return new EventQueue(service, marker, folder.register(service, ENTRY_MODIFY));
            } finally {
                Files.delete(folder);
            }
        } catch (IOException | RuntimeException e) {
            service.close();
            throw e;
        }
    }

    WatchKey watch(Path folder) throws IOException {
        return folder.register(service, ENTRY_CREATE, ENTRY_MODIFY, ENTRY_DELETE);
    }

    /** The keys that hold every event from before this call. After an exception, the queue is of no more use. */
    List<WatchKey> drain() throws IOException, InterruptedException {
        marker.write(ByteBuffer.allocate(1), 0);
        List<WatchKey> signalled = new ArrayList<>();
        while (true) {
            WatchKey key = service.poll(MARKER_TIMEOUT.toNanos(), TimeUnit.NANOSECONDS);
            if (key == null) {
                throw new IOException("A write was not reported within " + MARKER_TIMEOUT);
            } else if (!key.equals(markerKey)) {
                signalled.add(key);
            } else if (key.pollEvents().stream().allMatch(event -> event.kind().equals(ENTRY_MODIFY)) && key.reset()) {
                return signalled;
            } else {
                throw new IOException("The system has dropped events");
            }
        }
    }

    @Override
    public void close() throws IOException {
        try (marker) {
            release(self);
        }
    }

    private static void release(Reference<?> queue) throws IOException {
        WatchService service = OPEN.remove(queue);
        if (service != null) {
            service.close();
        }
    }
}
