package dev.tandem.core.fleet.store;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Optional;

/** Keeps a folder to one host. The system releases it when that host dies. */
public final class FolderLock implements Closeable {
    private final RandomAccessFile file;
    private final String key;

    private FolderLock(RandomAccessFile file, String key) {
        this.file = file;
        this.key = key;
    }

    /** Takes the lock, or is empty if another holds it. The folder's path must be its real one. */
    public static Optional<FolderLock> tryAcquire(Path folder) throws IOException {
        // Closing any handle on a file drops this process's lock on it, so a second host in this JVM must not even open
        // it. System properties are the one place that every class loader shares.
        String key = "dev.tandem.fleet.lock:" + folder.toUri();
        if (System.getProperties().putIfAbsent(key, "held") != null) {
            return Optional.empty();
        }
        FolderLock lock = null;
        boolean held = false;
        try {
            lock = new FolderLock(new RandomAccessFile(folder.resolve("lock").toFile(), "rw"), key);
            held = lock.file.getChannel().tryLock() != null;
            return held ? Optional.of(lock) : Optional.empty();
        } finally {
            if (lock == null) {
                System.getProperties().remove(key);
            } else if (!held) {
                lock.close();
            }
        }
    }

    @Override
    public void close() throws IOException {
        try {
            file.close();
        } finally {
            System.getProperties().remove(key);
        }
    }
}
