package dev.tandem.benchmarks.survival;

import dev.tandem.repograph.RepoGraph;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Interrupts a thread that indexes and asks, or the threads that the graph has started for it, as a server does when
 * it stops an application. The call must be cancelled or be right, and the same graph must go on answering.
 */
final class Interrupt implements Fault {
    private static final int BURST = 20;
    private static final long PAUSE_NANOS = 200_000;

    private long workNanos = TimeUnit.MILLISECONDS.toNanos(100);

    @Override
    public String strike(TrialFolder site, Random random) throws IOException, InterruptedException {
        try (RepoGraph graph = site.openPinned()) {
            site.change(random);
            List<Object> fresh = site.freshAnswers();
            boolean opens = random.nextInt(3) == 0;
            boolean atCaller = random.nextBoolean();
            FutureTask<List<Object>> work = new FutureTask<>(() -> opens ? openAndAsk(site) : indexAndAsk(graph));
            ThreadGroup group = new ThreadGroup("host");
            Thread caller = new Thread(group, work);
            long started = System.nanoTime();
            caller.start();
            // Most of the time goes on the questions, and most of the danger is before them.
            TimeUnit.NANOSECONDS.sleep((long) (workNanos * Math.pow(random.nextDouble(), 2)));
            if (atCaller) {
                caller.interrupt();
            } else {
                interruptOthers(group, caller);
            }
            caller.join();
            String outcome = "it finished";
            try {
                TrialFolder.check("the interrupted call", work.get(), fresh);
                workNanos = System.nanoTime() - started;
            } catch (ExecutionException e) {
                if (!(e.getCause() instanceof CancellationException)) {
                    throw new IllegalStateException("An interrupt did not cancel the call, but broke it", e.getCause());
                }
                outcome = "it was cancelled";
            }
            if (group.activeCount() > 0) {
                throw new WrongAnswer("a thread outlived its call");
            }
            graph.refresh();
            TrialFolder.check("the same graph", TrialFolder.answers(graph), fresh);
            return (atCaller ? "the caller: " : "its helpers: ") + outcome;
        }
    }

    private static List<Object> openAndAsk(TrialFolder site) {
        try (RepoGraph graph = site.openPinned()) {
            return indexAndAsk(graph);
        }
    }

    private static List<Object> indexAndAsk(RepoGraph graph) {
        graph.index();
        return TrialFolder.answers(graph);
    }

    /** They are short-lived, so one try would seldom meet any. */
    private static void interruptOthers(ThreadGroup group, Thread caller) {
        for (int hits = 0; hits < BURST && caller.isAlive(); LockSupport.parkNanos(PAUSE_NANOS)) {
            Thread[] threads = new Thread[2 * BURST];
            for (Thread thread : Arrays.copyOf(threads, group.enumerate(threads))) {
                if (!thread.equals(caller)) {
                    thread.interrupt();
                    hits++;
                }
            }
        }
    }
}
