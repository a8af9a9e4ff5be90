package dev.tandem.benchmarks.survival;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;

/** What this process holds, on Linux. */
record Footprint(long threads, long handles, long temporaryFiles, long residentKb, long heapKb) {
    private static final long SETTLE_MILLIS = 500;

    static Footprint now() throws IOException, InterruptedException {
        // A thread that has done its work may still be on its way out.
        Thread.sleep(SETTLE_MILLIS);
        // Counted before a collection, which would close what was forgotten.
        long handles = entries("/proc/self/fd");
        ManagementFactory.getMemoryMXBean().gc();
        long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
        trimNativeHeap();
        return new Footprint(
                // The JDK keeps idle threads of its own for a while, to wait for child processes.
                Thread.getAllStackTraces().keySet().stream()
                        .filter(thread -> !thread.getName().startsWith("process reaper"))
                        .count(),
                handles,
                entries(System.getProperty("java.io.tmpdir")),
                Files.readAllLines(Path.of("/proc/self/status")).stream()
                        .filter(line -> line.startsWith("VmRSS"))
                        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                        .sum(),
                heap >> 10);
    }

    /** Has the C library give back what has been freed. */
    private static void trimNativeHeap() throws IOException {
        try {
            ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "systemTrimNativeHeap",
                            null,
                            null);
        } catch (JMException e) {
            throw new IOException(e);
        }
    }

    private static long entries(String folder) throws IOException {
        try (Stream<Path> all = Files.list(Path.of(folder))) {
            return all.count();
        }
    }

    Footprint minus(Footprint before) {
        return new Footprint(
                threads - before.threads,
                handles - before.handles,
                temporaryFiles - before.temporaryFiles,
                residentKb - before.residentKb,
                heapKb - before.heapKb);
    }

    @Override
    public String toString() {
        return "%s threads, %s handles, %s temporary files, %s KB of native memory, %s KB of heap"
                .formatted(threads, handles, temporaryFiles, residentKb, heapKb);
    }
}
