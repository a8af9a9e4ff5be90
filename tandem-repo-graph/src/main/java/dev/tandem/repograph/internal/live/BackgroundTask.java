package dev.tandem.repograph.internal.live;

import dev.tandem.repograph.internal.index.Workers;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** Work that mostly waits for git, done on a thread of its own which has ended once this is closed. */
final class BackgroundTask<T> implements AutoCloseable {
    private final FutureTask<T> task;
    private final Thread thread;

    BackgroundTask(Supplier<T> work) {
        task = new FutureTask<>(work::get);
        thread = new Thread(task, "tandem-git");
        thread.setDaemon(true);
        thread.start();
    }

    T get() {
        try {
            return task.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e.getCause());
        }
    }

    @Override
    public void close() {
        task.cancel(true);
        Workers.awaitEnd(thread);
    }
}
