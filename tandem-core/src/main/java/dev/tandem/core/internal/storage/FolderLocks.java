package dev.tandem.core.internal.storage;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Named locks that exclude other threads and processes, and die with their process. Each is one byte of a folder's
 * empty {@code .lock} file, at an offset made from its name.
 *
 * <p>Two habits of file locks shape this class. An interrupt during a blocking {@code lock()} closes the channel, so
 * only {@code tryLock()} is used. And closing any handle on a file drops all of the process's locks on it, so a handle
 * is shared, and is closed only when nobody in the JVM holds a lock, be it a copy of this class in another loader.
 */
public final class FolderLocks {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final long MAX_PAUSE_NANOS = 2_000_000;

    /** Static because the locks are the process's. */
    private static final Map<String, Handle> OPEN = new ConcurrentHashMap<>();

    private FolderLocks() {}

    /** Waits for the lock. An interrupt is kept for the caller, and does not end the wait. */
    public static Closeable acquire(Path folder, String name) throws IOException {
        long start = System.nanoTime();
        boolean interrupted = false;
        try {
            while (System.nanoTime() - start < PATIENCE.toNanos()) {
                Optional<Closeable> lock = tryAcquire(folder, name);
                if (lock.isPresent()) {
                    return lock.get();
                }
                interrupted |= Thread.interrupted();
                LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(MAX_PAUSE_NANOS));
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
        throw new IOException("another process has held its lock for " + PATIENCE.toMinutes() + " minutes");
    }

    public static Optional<Closeable> tryAcquire(Path folder, String name) throws IOException {
        long offset = Long.parseLong(Digests.hex(name, 15), 16);
        Path file = folder.toRealPath().resolve(".lock");
        // An interned string is the one monitor that every class loader shares.
        String key = ("tandem-lock:" + file).intern();
        synchronized (key) {
            Handle handle = OPEN.get(key);
            if (handle == null) {
                handle = new Handle(key, new RandomAccessFile(file.toFile(), "rw"));
                OPEN.put(key, handle);
            }
            return handle.tryLock(offset);
        }
    }

    private static final class Handle {
        /** Beyond every named lock. A handle in use holds a shared lock on a byte here, which troubles no process. */
        private static final long SIGNS = 1L << 61;

        private final String key;
        private final RandomAccessFile file;
        private @Nullable FileLock sign;
        private int held;

        Handle(String key, RandomAccessFile file) {
            this.key = key;
            this.file = file;
        }

        Optional<Closeable> tryLock(long offset) throws IOException {
            try {
                if (sign == null) {
                    sign = file.getChannel()
                            .tryLock(SIGNS + ThreadLocalRandom.current().nextLong(SIGNS), 1, true);
                }
                FileLock lock = file.getChannel().tryLock(offset, 1, false);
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
            if (sign != null) {
                sign.release();
                sign = null;
            }
            if (!isUsedByAnotherLoader()) {
                OPEN.remove(key);
                file.close();
            }
        }

        private boolean isUsedByAnotherLoader() throws IOException {
            try (FileLock unused = file.getChannel().tryLock(SIGNS, SIGNS, true)) {
                return false;
            } catch (OverlappingFileLockException e) {
                return true;
            }
        }
    }
}
