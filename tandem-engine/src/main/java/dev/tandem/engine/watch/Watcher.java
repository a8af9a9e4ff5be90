package dev.tandem.engine.watch;

import dev.tandem.repograph.RepoGraph;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/**
 * Keeps a graph in step with its files.
 *
 * <p>Changes are taken in soon after the system reports them, or at once if a query wants them first. Some changes are
 * never reported: those on a network share, in a folder past the limit on watches, or to git's own state. So the whole
 * tree is also checked now and then, seldom enough to cost a small share of one core.
 */
final class Watcher implements AutoCloseable {
    /** Reports wait this long at most, so that a burst of writes, such as a checkout, becomes few updates. */
    private static final Duration TICK = Duration.ofMillis(250);

    private static final int MAX_WATCH_ROUNDS = 3;
    private static final Duration CHECK_INTERVAL = Duration.ofSeconds(30);
    private static final int REST_PER_CHECK = 50;

    /** Past this many paths, listing the whole tree is quicker. */
    private static final int MAX_LISTED_PATHS = 1000;

    private static final String WHOLE_TREE = ".";

    private final RepoGraph graph;
    private final Consumer<String> warn;
    private final Folders folders;
    private final Lock updating = new ReentrantLock();

    // Guarded by this.
    private Set<String> changed = new HashSet<>();
    private boolean reshaped;
    private long noticed;

    private volatile long applied;
    private volatile long nextCheckNanos;

    // Guarded by updating.
    private String lastFault = "";

    Watcher(RepoGraph graph, Consumer<String> warn) throws IOException {
        this.graph = graph;
        this.warn = warn;
        this.folders = new Folders(graph.root(), warn);
        // Whatever changed while the graph was opening has not been reported.
        folders.watch(graph.paths());
        note(Folders.Report.LOST);
    }

    /** Runs until it is interrupted. */
    void follow() throws InterruptedException {
        while (true) {
            catchUp();
            Thread.sleep(TICK.toMillis());
            if (System.nanoTime() - nextCheckNanos > 0 || graph.state().isStale()) {
                note(Folders.Report.LOST);
            }
        }
    }

    /** Returns once the graph has every change that was reported before this call. */
    void catchUp() throws InterruptedException {
        long wanted = drain();
        if (applied >= wanted) {
            return;
        }
        updating.lockInterruptibly();
        try {
            if (applied < wanted) {
                apply();
            }
        } finally {
            updating.unlock();
        }
    }

    private synchronized long drain() {
        folders.drain().forEach(this::note);
        return noticed;
    }

    private synchronized void note(Folders.Report report) {
        changed.addAll(report.isLost() ? Set.of(WHOLE_TREE) : report.paths());
        reshaped |= report.reshapes();
        noticed++;
    }

    private void apply() throws InterruptedException {
        Set<String> paths;
        boolean rewatch;
        long reached;
        synchronized (this) {
            paths = changed;
            rewatch = reshaped;
            reached = noticed;
            changed = new HashSet<>();
            reshaped = false;
        }
        try {
            update(paths);
            // A file may have arrived in a new folder before its watch did.
            for (int round = 0; rewatch && round < MAX_WATCH_ROUNDS; round++) {
                Set<String> added = folders.watch(graph.paths());
                update(added);
                rewatch = !added.isEmpty();
            }
            if (rewatch) {
                note(new Folders.Report(Set.of(), true, false));
            }
            lastFault = "";
        } catch (CancellationException e) {
            note(Folders.Report.LOST);
            Thread.interrupted();
            throw new InterruptedException("An update of the repo graph was cancelled");
        } catch (RuntimeException e) {
            nextCheckNanos = System.nanoTime() + TICK.toNanos();
            if (!e.toString().equals(lastFault)) {
                lastFault = e.toString();
                warn.accept("The repo graph of %s could not take in changes: %s".formatted(graph.root(), e));
            }
        }
        applied = reached;
    }

    private void update(Set<String> paths) {
        if (paths.contains(WHOLE_TREE) || paths.size() > MAX_LISTED_PATHS) {
            long start = System.nanoTime();
            graph.refresh();
            long end = System.nanoTime();
            nextCheckNanos = end + Math.max(CHECK_INTERVAL.toNanos(), REST_PER_CHECK * (end - start));
        } else if (!paths.isEmpty()) {
            try {
                graph.update(paths);
            } catch (IllegalArgumentException oddName) {
                update(Set.of(WHOLE_TREE));
            }
        }
    }

    @Override
    public void close() throws IOException {
        folders.close();
    }
}
