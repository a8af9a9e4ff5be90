package dev.tandem.core.run;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** A {@link Tandem}'s threads. They start on demand, and end when idle or when it is closed. */
final class Threads implements Executor {
    private final ThreadFactory factory;
    private final ExecutorService pool;
    private final ScheduledThreadPoolExecutor timer;

    Threads(ThreadFactory factory) {
        this.factory = factory;
        this.pool = Executors.newCachedThreadPool(factory);
        this.timer = new ScheduledThreadPoolExecutor(1, factory);
        timer.setRemoveOnCancelPolicy(true);
        timer.setKeepAliveTime(1, TimeUnit.MINUTES);
        timer.allowCoreThreadTimeOut(true);
    }

    static Thread daemon(Runnable task) {
        Thread thread = new Thread(task, "tandem-run");
        thread.setDaemon(true);
        return thread;
    }

    /** Works after {@link #close} too, since a listener may still be added to a run that has ended. */
    @Override
    public void execute(Runnable task) {
        try {
            pool.execute(task);
        } catch (RejectedExecutionException closed) {
            factory.newThread(task).start();
        }
    }

    Future<?> after(Duration delay, Runnable task) {
        return timer.schedule(task, delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    void close() {
        pool.shutdown();
        timer.shutdownNow();
    }
}
