package dev.tandem.core.run;

import dev.tandem.core.tool.ToolResult;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;

/** One tool's work on a thread of its own, so that a tool which ignores interrupts cannot hold up its run. */
final class ToolJob {
    /** How long an interrupted tool has to clean up, as by killing its processes, before it is abandoned. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    /** A subagent must first give its own tools that time. */
    private static final Duration TASK_GRACE = GRACE.multipliedBy(2);

    private final String tool;
    private final Duration limit;
    private final long started = System.nanoTime();
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile ToolResult result = ToolResult.error(Transcript.INTERRUPTED);
    private final FutureTask<Boolean> task;

    private ToolJob(String tool, Duration limit, Callable<ToolResult> work) {
        this.tool = tool;
        this.limit = limit;
        this.task = new FutureTask<>(() -> result = perform(tool, work), true);
    }

    static ToolJob start(Executor threads, String tool, Duration limit, Callable<ToolResult> work) {
        ToolJob job = new ToolJob(tool, limit, work);
        threads.execute(() -> {
            job.task.run();
            job.ended.countDown();
        });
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

    /** Does the work on this thread. Whatever it throws becomes an error result. */
    static ToolResult perform(String tool, Callable<ToolResult> work) {
        try {
            return Objects.requireNonNull(work.call(), "it answered null");
        } catch (InterruptedException | CancellationException e) {
            return ToolResult.error(Transcript.INTERRUPTED);
        } catch (Throwable e) {
            return ToolResult.error("The tool '%s' failed: %s".formatted(tool, e));
        }
    }

    void interrupt() {
        task.cancel(true);
    }

    /** Waits for the result and blanks keys out of it. An interrupt stops the tool. */
    ToolResult awaitRedacted(UnaryOperator<String> redact) throws InterruptedException {
        try {
            return rewritten(await(), redact, redact);
        } finally {
            interrupt();
        }
    }

    static ToolResult rewritten(ToolResult result, UnaryOperator<String> output, UnaryOperator<String> metadata) {
        String text = output.apply(result.output());
        return (result.isError() ? ToolResult.error(text) : ToolResult.of(text))
                .withMetadata(metadata.apply(result.metadataJson()));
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
    ToolResult resultAfterInterrupt(long interruptedNanos) {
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
