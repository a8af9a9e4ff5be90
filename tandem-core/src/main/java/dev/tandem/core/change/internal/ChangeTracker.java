package dev.tandem.core.change.internal;

import dev.tandem.core.change.Changes;
import dev.tandem.core.internal.workspace.Workspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/**
 * Finds what a run changes, by looking at the workspace before and after each tool call that may write. What changes
 * between calls is someone else's work. It does nothing until the first such call. Safe for many threads.
 */
public final class ChangeTracker {
    private final Workspace workspace;
    private final Optional<ChangeFolder> folder;
    private final Map<String, Change> changes = new HashMap<>();

    /** The path of each change, in the order in which they were found. */
    private final List<String> journal = new ArrayList<>();

    private Baseline baseline;
    private String gap = "";
    private String runId = "";

    /** The calls in progress that may write anywhere. Subagents make theirs at the same time. */
    private int openCalls;

    /** The same for calls that write one file, by its path. */
    private final Map<String, Integer> openFiles = new HashMap<>();

    private boolean finished;

    /** The changes are stored in {@code folder}, if there is one, after each call that adds to them. */
    public ChangeTracker(Workspace workspace, Optional<ChangeFolder> folder) {
        this.workspace = workspace;
        this.folder = folder;
        this.baseline = new Baseline(workspace);
    }

    public Workspace workspace() {
        return workspace;
    }

    /** Names the run. One that is resumed takes over the changes that it stored, but for those undone since. */
    public synchronized void start(String id, boolean resumed, Consumer<String> warnings) {
        runId = id;
        if (resumed && folder.isEmpty()) {
            warnings.accept("The run's changes from before it was resumed are not known: no change directory is set");
        }
        try {
            if (resumed && folder.isPresent()) {
                folder.get().read(id::equals).ifPresent(stored -> {
                    stored.changes.stream()
                            .filter(change -> !change.before().holdsAt(workspace, change.path()))
                            .forEach(change -> changes.put(change.path(), change));
                    gap = stored.gap;
                });
            }
        } catch (IOException e) {
            warnings.accept("The run's changes from before it was resumed could not be read: " + e);
        }
    }

    /**
     * Call this before a tool writes. If it returns, call {@link #end} afterwards.
     *
     * @param file the only path that the tool writes, if that is known
     * @throws CancellationException if the thread is interrupted
     */
    public synchronized void begin(Optional<String> file, Consumer<String> warnings) {
        if (file.isPresent()) {
            boolean inUse = openCalls > 0 || openFiles.containsKey(file.get());
            List<Change> found = baseline.look(file.get(), room());
            note(inUse ? found : List.of(), warnings);
            openFiles.merge(file.get(), 1, Integer::sum);
            return;
        }
        if (openCalls == 0 && gap.isEmpty()) {
            // An edit that is under way is the run's own, and the refresh would take it for someone else's.
            openFiles.keySet().forEach(path -> note(baseline.look(path, room()), warnings));
            try {
                baseline.refresh();
            } catch (TimeoutException e) {
                giveUp(e, warnings);
            }
        }
        openCalls++;
    }

    /** Records what the tool wrote, even if it was interrupted. */
    public synchronized void end(Optional<String> file, Consumer<String> warnings) {
        if (file.isPresent()) {
            openFiles.computeIfPresent(file.get(), (path, count) -> count == 1 ? null : count - 1);
        } else {
            openCalls--;
        }
        collect(file, warnings);
    }

    private void collect(Optional<String> file, Consumer<String> warnings) {
        boolean interrupted = Thread.interrupted();
        try {
            if (file.isPresent()) {
                note(baseline.look(file.get(), room()), warnings);
            } else if (gap.isEmpty() && !finished) {
                note(baseline.lookAtAll(room()), warnings);
            }
        } catch (CancellationException e) {
            // A call is interrupted once at most, and the interrupt came during the listing.
            interrupted = true;
            collect(file, warnings);
        } catch (TimeoutException e) {
            giveUp(e, warnings);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** The run's changes, with those so far of any tool that would not stop. The copies of other files are let go. */
    public synchronized Changes finish(Consumer<String> warnings) {
        if (openCalls > 0) {
            collect(Optional.empty(), warnings);
        }
        finished = true;
        baseline = new Baseline(workspace);
        return current();
    }

    /** A point in time for {@link #changedSince}. */
    public synchronized int mark() {
        return journal.size();
    }

    public synchronized List<String> changedSince(int mark) {
        return journal.stream().skip(mark).distinct().toList();
    }

    private ChangeSet current() {
        return new ChangeSet(workspace.root(), changes.values(), gap);
    }

    private long room() {
        return FileState.MAX_TOTAL_BYTES
                - changes.values().stream().mapToLong(Change::size).sum();
    }

    private void note(List<Change> found, Consumer<String> warnings) {
        if (found.isEmpty() || finished) {
            return;
        }
        for (Change change : found) {
            journal.add(change.path());
            changes.merge(change.path(), change, (earlier, later) -> {
                Change whole = earlier.then(later.before(), later.after());
                return whole.before().isSame(whole.after()) ? null : whole;
            });
        }
        store(warnings);
    }

    private void giveUp(TimeoutException cause, Consumer<String> warnings) {
        gap = Objects.requireNonNull(cause.getMessage());
        warnings.accept("The changes that commands make are not tracked: " + gap);
        store(warnings);
    }

    private void store(Consumer<String> warnings) {
        try {
            if (folder.isPresent()) {
                folder.get().write(runId, current());
            }
        } catch (IOException e) {
            warnings.accept("The run's changes could not be stored: " + e);
        }
    }
}
