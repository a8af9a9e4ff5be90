package dev.tandem.repograph.internal.index;

import dev.tandem.repograph.ProgressListener;
import dev.tandem.repograph.internal.syntax.guard.DeepStack;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Shares numbered jobs among threads that end before the call does. */
public final class Workers {
    private static final long PROGRESS_MILLIS = 100;

    /** A thread is slow to start, and may set up parsers of its own. So each beyond the second needs this many jobs. */
    private static final int JOBS_PER_FURTHER_THREAD = 8;

    private final int jobs;
    private final AtomicInteger taken = new AtomicInteger();
    private final AtomicInteger done = new AtomicInteger();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    private Workers(int jobs) {
        this.jobs = jobs;
    }

    /**
     * Runs {@code worker} once on each thread, and reports progress on this one. A worker passes its job to the given loop.
     *
     * @throws CancellationException if this thread is interrupted
     */
    public static void run(
            int maxThreads, int jobs, ProgressListener progress, Consumer<Consumer<IntConsumer>> worker) {
        checkInterrupt();
        if (jobs > 0) {
            int useful = Math.min(jobs, 2 + jobs / JOBS_PER_FURTHER_THREAD);
            new Workers(jobs).run(Math.min(maxThreads, useful), progress, worker);
        }
    }

    /** Throws {@link CancellationException} if this thread has been interrupted, and leaves it so. */
    public static void checkInterrupt() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("Interrupted");
        }
    }

    private void run(int count, ProgressListener progress, Consumer<Consumer<IntConsumer>> worker) {
        List<Thread> threads = new ArrayList<>();
        try {
            progress.onProgress(0, jobs);
            for (int i = 0; i < count; i++) {
                Thread thread = DeepStack.newThread(() -> work(worker), "tandem-index-" + i);
                thread.start();
                threads.add(thread);
            }
            for (Thread thread : threads) {
                while (thread.isAlive()) {
                    thread.join(PROGRESS_MILLIS);
                    progress.onProgress(done.get(), jobs);
                }
            }
            progress.onProgress(done.get(), jobs);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            taken.set(jobs);
            threads.forEach(Workers::awaitEnd);
        }
        checkInterrupt();
        Throwable thrown = failure.get();
        if (thrown instanceof Error error) {
            throw error;
        } else if (thrown instanceof RuntimeException exception) {
            throw exception;
        }
    }

    private void work(Consumer<Consumer<IntConsumer>> worker) {
        try {
            worker.accept(job -> {
                for (int next = taken.getAndIncrement(); next < jobs; next = taken.getAndIncrement()) {
                    job.accept(next);
                    done.incrementAndGet();
                }
            });
        } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
            taken.set(jobs);
        }
    }

    /** Waits through any interrupt, which it then restores. */
    public static void awaitEnd(Thread thread) {
        boolean interrupted = Thread.interrupted();
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
