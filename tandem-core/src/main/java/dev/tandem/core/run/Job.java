package dev.tandem.core.run;

import dev.tandem.core.tool.ToolResult;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One tool's work on a thread of its own, so that a tool which ignores interrupts cannot hold up its run. */
final class Job {
    /** How long an interrupted tool has to clean up, as by killing its processes, before it is abandoned. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    /** A subagent must first give its own tools their grace. */
    private static final Duration TASK_GRACE = GRACE.multipliedBy(2);

    private final String tool;
    private final Duration limit;
    private final long started = System.nanoTime();
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile ToolResult result = ToolResult.error(Transcript.INTERRUPTED);
    private @Nullable Thread worker;
    private boolean interrupted;

    private Job(String tool, Duration limit) {
        this.tool = tool;
        this.limit = limit;
    }

    static Job start(Executor threads, String tool, Duration limit, Callable<ToolResult> work) {
        Job job = new Job(tool, limit);
        threads.execute(() -> job.perform(work));
        return job;
    }

    /** The same work, with the span current on whichever thread does it. */
    static <T> Callable<T> within(Tracer.Span<?> span, Callable<T> work) {
        return () -> {
            try (Tracer.Scope scope = span.makeCurrent()) {
                return work.call();
            }
        };
    }

    static ToolResult redacted(ToolResult result, UnaryOperator<String> redact) {
        String output = redact.apply(result.output());
        return (result.isError() ? ToolResult.error(output) : ToolResult.of(output))
                .withMetadata(redact.apply(result.metadataJson()));
    }

    private void perform(Callable<ToolResult> work) {
        try {
            if (attach(Thread.currentThread())) {
                result = Objects.requireNonNull(work.call(), "it answered null");
            }
        } catch (InterruptedException | CancellationException e) {
            result = ToolResult.error(Transcript.INTERRUPTED);
        } catch (Throwable e) {
            result = ToolResult.error("The tool '%s' failed: %s".formatted(tool, e));
        } finally {
            attach(null);
            ended.countDown();
        }
    }

    private synchronized boolean attach(@Nullable Thread thread) {
        worker = thread;
        return !interrupted;
    }

    synchronized void interrupt() {
        if (worker != null && !interrupted) {
            worker.interrupt();
        }
        interrupted = true;
    }

    /** The result, or an error if the time is up first. */
    ToolResult await() throws InterruptedException {
        if (ended.await(limit.toNanos() - (System.nanoTime() - started), TimeUnit.NANOSECONDS)) {
            return result;
        }
        interrupt();
        boolean stopped = ended.await(GRACE.toNanos(), TimeUnit.NANOSECONDS);
        return ToolResult.error("The tool '%s' took more than %d ms, and %s."
                .formatted(tool, limit.toMillis(), stopped ? "was stopped" : "may still be running"));
    }

    /** After {@link #interrupt}: what the tool finished with, or else a result that says it was interrupted. */
    ToolResult salvage(long interruptedNanos) {
        try {
            long grace = (tool.equals(TaskTool.NAME) ? TASK_GRACE : GRACE).toNanos();
            return ended.await(grace - (System.nanoTime() - interruptedNanos), TimeUnit.NANOSECONDS)
                    ? result
                    : ToolResult.error(Transcript.INTERRUPTED);
        } catch (InterruptedException e) {
            return result;
        }
    }
}
