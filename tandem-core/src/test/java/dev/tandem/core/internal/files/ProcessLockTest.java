package dev.tandem.core.internal.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.Closeable;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProcessLockTest {
    @TempDir
    Path folder;

    @Test
    void anInterruptEndsAWaitAndLeavesTheHolderItsLock() throws Exception {
        ProcessLock lock = ProcessLock.wholeFile(folder.resolve("lock"));
        try (Closeable held = lock.acquire()) {
            Thread.currentThread().interrupt();
            assertThatThrownBy(lock::acquireInterruptibly).isInstanceOf(InterruptedException.class);
            assertThat(lock.tryAcquire()).isEmpty();
        }
        lock.tryAcquire().orElseThrow().close();
    }

    @Test
    void excludesAPlainLockOnTheWholeFile() throws Exception {
        Path file = folder.resolve("lock");
        try (Closeable held = ProcessLock.wholeFile(file).acquire();
                FileChannel other = FileChannel.open(file, StandardOpenOption.WRITE)) {
            assertThatThrownBy(() -> other.tryLock(0, 1, false)).isInstanceOf(OverlappingFileLockException.class);
        }
    }
}
