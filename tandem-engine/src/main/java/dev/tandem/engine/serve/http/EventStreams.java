package dev.tandem.engine.serve.http;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * The open event streams. Each has a thread that pulls from a log, so nothing is queued for a slow reader and nobody
 * waits for it. A reader that takes nothing for the connection's idle time fails its write, and is dropped.
 */
final class EventStreams {
    static final int MAX_READERS = 1000;

    private static final Duration KEEP_ALIVE = Duration.ofSeconds(10);

    /** How soon a stream notices that the server is stopping. */
    private static final Duration TICK = Duration.ofMillis(500);

    /** Under Jetty's buffer size, so that no chunk ends inside a small frame. Some clients lose such a frame. */
    private static final int CHUNK_BYTES = 16 << 10;

    private final Semaphore places = new Semaphore(MAX_READERS);
    private volatile boolean stopping;

    void serve(HttpServletResponse response, EventSource source) throws InterruptedException {
        if (!places.tryAcquire()) {
            throw new ApiException(
                    ErrorCode.UNAVAILABLE, "The server has its limit of %s event readers".formatted(MAX_READERS));
        }
        try {
            response.setContentType("text/event-stream; charset=utf-8");
            response.setHeader("X-Accel-Buffering", "no");
            response.flushBuffer();
            pump(source, response.getOutputStream());
        } catch (IOException goneOrStalled) {
            // The reader can come back with Last-Event-ID.
        } finally {
            places.release();
        }
    }

    private void pump(EventSource source, OutputStream out) throws IOException, InterruptedException {
        long lastWrite = System.nanoTime();
        while (!source.hasEnded()) {
            boolean last = stopping;
            List<Frame> frames = source.next(last ? Duration.ZERO : TICK);
            if (frames.isEmpty() && last) {
                return;
            }
            if (!frames.isEmpty() || System.nanoTime() - lastWrite > KEEP_ALIVE.toNanos()) {
                write(frames.isEmpty() ? List.of(Frame.KEEP_ALIVE) : frames, out);
                lastWrite = System.nanoTime();
            }
        }
    }

    private static void write(List<Frame> frames, OutputStream out) throws IOException {
        int pending = 0;
        for (Frame frame : frames) {
            if (pending > 0 && pending + frame.size() > CHUNK_BYTES) {
                out.flush();
                pending = 0;
            }
            frame.writeTo(out);
            pending += frame.size();
        }
        out.flush();
    }

    int readers() {
        return MAX_READERS - places.availablePermits();
    }

    /** Lets each stream send what it has, and waits this long for them all to end. */
    void stop(Duration patience) throws InterruptedException {
        stopping = true;
        boolean unused = places.tryAcquire(MAX_READERS, patience.toNanos(), TimeUnit.NANOSECONDS);
    }
}
