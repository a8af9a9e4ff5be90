package dev.tandem.core.internal.files;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileSystems;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Locks that exclude other threads and processes, and die with their process. A lock is a range of bytes in an empty
 * file that nothing else opens. Closing the returned object releases it.
 *
 * <p>Two properties of file locks shape this class. An interrupt during a blocking {@code lock()} closes the channel, so
 * only {@code tryLock()} is used. And closing any handle on a file drops all of the process's locks on it, so a handle
 * is shared, and is closed only when nobody in the JVM holds a lock, be it a copy of this class in another loader.
 */
public final class ProcessLock {
    private static final Duration MAX_WAIT = Duration.ofMinutes(2);
    private static final long MIN_PAUSE_NANOS = 2_000_000;
    private static final long MAX_PAUSE_NANOS = 20_000_000;

    /** Where the locks end. A handle in use holds a shared lock on one byte beyond, which blocks no other process. */
    private static final long MARKERS = 1L << 61;

    /** Static because the locks are the process's. */
    private static final Map<String, Handle> OPEN = new ConcurrentHashMap<>();

    private final Path file;
    private final long offset;
    private final long length;

    private ProcessLock(Path file, long offset, long length) {
        this.file = file;
        this.offset = offset;
        this.length = length;
    }

    /** One of a folder's many locks: a byte of its {@code .lock} file, at an offset made from the name. */
    public static ProcessLock named(Path folder, String name) {
        return new ProcessLock(folder.resolve(".lock"), Long.parseLong(Digests.hex(name, 15), 16), 1);
    }

    /** The lock on a whole file, which is created if it is missing. */
    public static ProcessLock wholeFile(Path file) {
        return new ProcessLock(file, 0, MARKERS);
    }

    /** Waits up to two minutes for the lock. An interrupt is kept for the caller, and does not end the wait. */
    public Closeable acquire() throws IOException {
        long start = System.nanoTime();
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return await(start);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Like {@link #acquire}, but an interrupt ends the wait. */
    public Closeable acquireInterruptibly() throws IOException, InterruptedException {
        return await(System.nanoTime());
    }

    private Closeable await(long start) throws IOException, InterruptedException {
        for (long waited = 0; waited < MAX_WAIT.toNanos(); waited = System.nanoTime() - start) {
            Optional<Closeable> lock = tryAcquire();
            if (lock.isPresent()) {
                return lock.get();
            }
            if (Thread.interrupted()) {
                throw new InterruptedException("Interrupted while waiting for " + file);
            }
            long pause = Math.min(MIN_PAUSE_NANOS + waited / 100, MAX_PAUSE_NANOS);
            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(pause));
        }
        throw new IOException("another process has held %s for %s minutes".formatted(file, MAX_WAIT.toMinutes()));
    }

    /** Takes the lock, unless someone holds it. */
    public Optional<Closeable> tryAcquire() throws IOException {
        Path real = Folders.parent(file).toRealPath().resolve(file.getFileName());
        // An interned string is the one monitor that every class loader shares.
        String key = ("tandem-lock:" + real).intern();
        synchronized (key) {
            Handle handle = OPEN.get(key);
            if (handle == null) {
                handle = new Handle(
                        key,
                        FileChannel.open(
                                Folders.createPrivateFile(real), CREATE, READ, WRITE, LinkOption.NOFOLLOW_LINKS));
                OPEN.put(key, handle);
            }
            return handle.tryLock(offset, length);
        }
    }

    private static final class Handle {
        private final String key;
        private final FileChannel channel;
        private @Nullable FileLock marker;
        private int held;

        Handle(String key, FileChannel channel) {
            this.key = key;
            this.channel = channel;
        }

        Optional<Closeable> tryLock(long offset, long length) throws IOException {
            try {
                if (marker == null) {
                    marker = channel.tryLock(
                            MARKERS + ThreadLocalRandom.current().nextLong(MARKERS), 1, true);
                }
                FileLock lock = marker == null ? null : channel.tryLock(offset, length, false);
                if (lock == null) {
                    return Optional.empty();
                }
                held++;
                return Optional.of(() -> release(lock));
            } catch (OverlappingFileLockException heldInThisJvm) {
                return Optional.empty();
            } finally {
                closeIfIdle();
            }
        }

        private void release(FileLock lock) throws IOException {
            synchronized (key) {
                if (lock.isValid()) {
                    lock.release();
                    held--;
                    closeIfIdle();
                }
            }
        }

        private void closeIfIdle() throws IOException {
            if (held > 0) {
                return;
            }
            if (marker != null) {
                marker.release();
                marker = null;
            }
            // On Windows a lock is its handle's alone, and an open handle keeps the folder from being deleted.
            if (Folders.isWindows(FileSystems.getDefault()) || !isUsedByAnotherLoader()) {
                OPEN.remove(key);
                channel.close();
            }
        }

        private boolean isUsedByAnotherLoader() throws IOException {
            try (FileLock unused = channel.tryLock(MARKERS, MARKERS, true)) {
                return false;
            } catch (OverlappingFileLockException e) {
                return true;
            }
        }
    }
}
