package dev.tandem.repograph.internal.watch;

import dev.tandem.core.internal.workspace.Workspace;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Decides before each query how much of the tree must be looked at: nothing, some files, or all. For one thread at a time. */
public final class ChangeMonitor implements AutoCloseable {
    /** Linux reports no write through a memory map or a new hard link, so even a watched tree is scanned now and then. */
    private static final Duration SCAN_INTERVAL = Duration.ofSeconds(30);

    /** In a huge tree the interval grows, to this many times the length of a scan. */
    private static final int INTERVAL_PER_SCAN = 50;

    /** Past this many changed files, a scan is quicker. */
    private static final int MAX_PATHS = 1000;

    private enum State {
        /** Watches cost more than a scan, so a graph that is asked only once never starts them. */
        NEW,
        /** Also the state during an update, so that one which fails loses no change. */
        NEEDS_WATCHES,
        WATCHING,
        CANNOT_WATCH
    }

    private final Watcher watcher;
    private State state = State.NEW;
    private long nextScanNanos = System.nanoTime() + SCAN_INTERVAL.toNanos();

    public ChangeMonitor(Workspace workspace) {
        watcher = new Watcher(workspace);
    }

    /** Takes in every change made before this call: by {@code update}, which may get no paths, or by {@code scan}. */
    public void catchUp(Predicate<String> isListed, Consumer<Set<String>> update, Runnable scan) {
        State before = state;
        state = State.NEEDS_WATCHES;
        if (before == State.NEW) {
            scan.run();
            return;
        }
        boolean due = System.nanoTime() - nextScanNanos > 0;
        Optional<Set<String>> changes = before == State.WATCHING ? watcher.changes(isListed) : Optional.empty();
        boolean watching = changes.isPresent() || ((before != State.CANNOT_WATCH || due) && watcher.watch());
        if (changes.isPresent() && changes.get().size() <= MAX_PATHS && !due) {
            update.accept(changes.get());
        } else {
            long start = System.nanoTime();
            scan.run();
            long end = System.nanoTime();
            nextScanNanos = due || watching
                    ? end + Math.max(SCAN_INTERVAL.toNanos(), INTERVAL_PER_SCAN * (end - start))
                    : nextScanNanos;
        }
        state = watching ? State.WATCHING : State.CANNOT_WATCH;
    }

    @Override
    public void close() {
        watcher.close();
    }
}
