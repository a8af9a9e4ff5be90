package dev.tandem.repograph.internal.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.concurrent.CancellationException;

/** Makes the writers of one index take turns, across threads and processes. */
final class WriterLock {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final long POLL_MILLIS = 10;

    private WriterLock() {}

    /** Work that needs the lock. */
    interface Turn {
        void take() throws IOException;
    }

    static void hold(Path file, Turn turn) throws IOException {
        // Closing any handle on a file drops the whole process's lock on it, so only one thread may have it open. An
        // interned string is the one monitor that copies of this class in other class loaders share.
        synchronized (("dev.tandem.repograph " + file.toUri()).intern()) {
            try (Closeable held = acquire(file)) {
                turn.take();
            }
        }
    }

    private static Closeable acquire(Path file) throws IOException {
        FileChannel channel =
                FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
        boolean held = false;
        try {
            long deadline = System.nanoTime() + PATIENCE.toNanos();
            while (channel.tryLock() == null) {
                if (System.nanoTime() - deadline > 0) {
                    throw new IOException("another process has held %s for %s s".formatted(file, PATIENCE.toSeconds()));
                }
                Thread.sleep(POLL_MILLIS);
            }
            held = true;
            return channel;
        } catch (OverlappingFileLockException e) {
            throw new IOException("this process holds " + file + " under another name", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted while waiting for " + file);
        } finally {
            if (!held) {
                channel.close();
            }
        }
    }
}
