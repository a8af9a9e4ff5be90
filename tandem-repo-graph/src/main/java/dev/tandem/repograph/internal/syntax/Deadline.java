package dev.tandem.repograph.internal.syntax;

import java.lang.management.ManagementFactory;
import java.time.Duration;

/**
 * Ends a parse that has used too much of its thread's processor time, so that a busy machine does not change which
 * files are read. That clock is slow to load, so it starts only once a parse has lasted unusually long.
 */
final class Deadline {
    private static final int GRACE_DIVISOR = 10;
    private static final long NOT_STARTED = Long.MIN_VALUE;

    private final long limitNanos;
    private long started = NOT_STARTED;
    private long processorStarted = NOT_STARTED;

    Deadline(Duration limit) {
        limitNanos = limit.toNanos();
    }

    /** Called by the thread that parses. The first call starts the clock. */
    boolean hasPassed() {
        long now = System.nanoTime();
        started = started == NOT_STARTED ? now : started;
        long elapsed = now - started;
        if (elapsed <= limitNanos / GRACE_DIVISOR) {
            return false;
        }
        long used = processorNanos();
        if (used < 0) {
            return elapsed > limitNanos;
        }
        processorStarted = processorStarted == NOT_STARTED ? used : processorStarted;
        return used - processorStarted >= limitNanos - limitNanos / GRACE_DIVISOR;
    }

    /** Negative where it cannot be measured, as on a virtual thread. An exception must not reach native code. */
    private static long processorNanos() {
        try {
            return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        } catch (UnsupportedOperationException | LinkageError e) {
            return -1;
        }
    }
}
