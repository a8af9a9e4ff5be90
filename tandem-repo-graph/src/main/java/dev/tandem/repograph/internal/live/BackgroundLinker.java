package dev.tandem.repograph.internal.live;

import dev.tandem.repograph.internal.graph.Graph;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.index.Workers;
import java.lang.System.Logger.Level;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the links of a state that is being asked about, before later queries need them. A pass runs on a thread of its
 * own, which ends with it. It only fills the graph's caches, so it changes no answer. For one thread at a time.
 */
final class BackgroundLinker implements AutoCloseable {
    /** A state that is asked about only once, as between two edits, would not repay a pass. */
    private static final int MIN_QUERIES = 2;

    /** The pause after a pass is this many times its length, so that edits cannot keep a core busy. */
    private static final int PAUSE_PER_PASS = 20;

    /** Linking keeps about twelve times this on the heap. */
    private static final long MAX_FACT_BYTES =
            Math.min(16L << 20, Runtime.getRuntime().maxMemory() / 128);

    /** A pass stops once this is another. An interrupt could make a build file seem unreadable, to queries too. */
    private volatile @Nullable Graph current;

    private volatile long nextPassNanos = System.nanoTime();
    private int queriesLeft;
    private @Nullable Thread thread;

    void onPublish(Graph graph) {
        if (!graph.equals(current)) {
            current = graph;
            queriesLeft = MIN_QUERIES;
        }
    }

    void onQuery() {
        Graph graph = current;
        boolean mayStart = (thread == null || !thread.isAlive()) && System.nanoTime() - nextPassNanos >= 0;
        if (graph != null && mayStart && queriesLeft > 0 && --queriesLeft == 0) {
            thread = new Thread(() -> pass(graph), "tandem-link");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private void pass(Graph graph) {
        long start = System.nanoTime();
        try {
            Snapshot snapshot = graph.snapshot();
            if (codeFiles(snapshot)
                            .mapToLong(file -> snapshot.document(file).facts().remaining())
                            .sum()
                    <= MAX_FACT_BYTES) {
                forEachFile(graph, graph::imports);
                forEachFile(graph, graph::importers);
                forEachFile(graph, graph::usesByTarget);
            }
        } catch (RuntimeException e) {
            // A query that needs these links meets the same fault, and repairs or reports it.
            System.getLogger(BackgroundLinker.class.getName()).log(Level.DEBUG, "Stopped linking", e);
        } finally {
            long end = System.nanoTime();
            nextPassNanos = end + PAUSE_PER_PASS * (end - start);
        }
    }

    private void forEachFile(Graph graph, IntConsumer link) {
        codeFiles(graph.snapshot()).takeWhile(file -> graph.equals(current)).forEach(link);
    }

    private static IntStream codeFiles(Snapshot snapshot) {
        return IntStream.range(0, snapshot.size()).filter(snapshot::isCode);
    }

    /** Waits for the file that is being linked. */
    @Override
    public void close() {
        current = null;
        if (thread != null) {
            Workers.awaitEnd(thread);
        }
    }
}
