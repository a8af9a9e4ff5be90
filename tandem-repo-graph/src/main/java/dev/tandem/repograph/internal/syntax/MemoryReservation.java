package dev.tandem.repograph.internal.syntax;

import java.lang.management.ManagementFactory;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import javax.management.JMException;
import javax.management.JMRuntimeException;
import javax.management.ObjectName;

/**
 * One parse's share of the native memory that all parses may use at once. That memory belongs to the process, so every
 * graph draws on the same total.
 */
final class MemoryReservation implements AutoCloseable {
    private static final int TOTAL_MIB = 320;

    /** Parses that use less than this are not counted towards a trim. */
    private static final long SMALL_BYTES = 4 << 20;

    private static final long TRIM_AFTER_BYTES = 64 << 20;

    private static final Semaphore FREE_MIB = new Semaphore(TOTAL_MIB, true);
    private static final AtomicLong UNTRIMMED_BYTES = new AtomicLong();

    private final int maxMib;
    private int mib;
    private long usedBytes;

    /** Waits for other parses if it must. A parse that wants more than the total runs alone. */
    MemoryReservation(int mib, int maxMib) {
        this.mib = mib;
        this.maxMib = maxMib;
        FREE_MIB.acquireUninterruptibly(permits(mib));
    }

    /** Whether the parse may use this much. The share grows to its maximum if that is needed and free now. */
    boolean allows(long bytes) {
        usedBytes = Math.max(usedBytes, bytes);
        if (bytes >> 20 >= mib && FREE_MIB.tryAcquire(permits(maxMib) - permits(mib))) {
            mib = maxMib;
        }
        return bytes >> 20 < mib;
    }

    boolean isAtMaximum() {
        return mib == maxMib;
    }

    private static int permits(int mib) {
        return Math.min(mib, TOTAL_MIB);
    }

    @Override
    public void close() {
        try {
            if (usedBytes > SMALL_BYTES && UNTRIMMED_BYTES.addAndGet(usedBytes) > TRIM_AFTER_BYTES) {
                UNTRIMMED_BYTES.set(0);
                trim();
            }
        } finally {
            FREE_MIB.release(permits(mib));
        }
    }

    /** glibc keeps freed memory in a pool for each thread, so that every thread would stay as large as its largest tree. */
    private static void trim() {
        try {
            ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "systemTrimNativeHeap",
                            null,
                            null);
        } catch (JMException | JMRuntimeException e) {
            System.getLogger(MemoryReservation.class.getName())
                    .log(System.Logger.Level.DEBUG, "This JVM cannot trim", e);
        }
    }
}
