package dev.tandem.repograph.internal.watch;

import dev.tandem.core.internal.workspace.Workspace;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Decides before each query how much of the tree must be looked at: nothing, some files, or all. For one thread at a time. */
public final class ChangeMonitor implements AutoCloseable {
    /** Linux reports no write through a memory map or another hard link, so even a watched tree is scanned now and then. */
    private static final Duration SCAN_INTERVAL = Duration.ofSeconds(30);

    /** In a huge tree the interval grows, to this many times the length of a scan. */
    private static final int INTERVAL_PER_SCAN = 50;

    /** Past this many changed files, a scan is quicker. */
    private static final int MAX_PATHS = 1000;

    private final Workspace workspace;
    private Optional<Watcher> watcher;
    private long nextScanNanos = System.nanoTime() + SCAN_INTERVAL.toNanos();

    /** False from when events are taken until they have been applied, so that a failed update loses nothing. */
    private boolean inStep = true;

    /** The caller scans the tree next. */
    public ChangeMonitor(Workspace workspace) {
        this.workspace = workspace;
        watcher = Watcher.start(workspace);
    }

    /** Takes in every change made before this call: by {@code update}, which may get no paths, or by {@code scan}. */
    public void catchUp(Predicate<String> isListed, Consumer<Set<String>> update, Runnable scan) {
        boolean wasInStep = inStep;
        inStep = false;
        boolean due = System.nanoTime() - nextScanNanos > 0;
        Optional<Set<String>> changes = watcher.filter(any -> wasInStep).flatMap(known -> known.changes(isListed));
        if (changes.isEmpty() && (watcher.isPresent() || due || !wasInStep)) {
            close();
            watcher = Watcher.start(workspace);
        }
        if (changes.isPresent() && changes.get().size() <= MAX_PATHS && !due) {
            update.accept(changes.get());
        } else {
            long start = System.nanoTime();
            scan.run();
            long end = System.nanoTime();
            if (due) {
                nextScanNanos = end + Math.max(SCAN_INTERVAL.toNanos(), INTERVAL_PER_SCAN * (end - start));
            }
        }
        inStep = true;
    }

    @Override
    public void close() {
        watcher.ifPresent(Watcher::close);
        watcher = Optional.empty();
    }
}
