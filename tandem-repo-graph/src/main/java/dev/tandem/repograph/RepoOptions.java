package dev.tandem.repograph;

import dev.tandem.repograph.internal.syntax.ParserFactory;
import dev.tandem.repograph.internal.syntax.worker.WorkerPool;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How a graph reads its repository. Immutable: each method returns changed options. */
public final class RepoOptions {
    private static final int DEFAULT_MAX_FILE_BYTES = 2 << 20;
    private static final int LARGEST_MAX_FILE_BYTES = 64 << 20;

    private static final int SMALLEST_WORKER_MIB = 128;

    int maxFileBytes = DEFAULT_MAX_FILE_BYTES;
    int threads = Runtime.getRuntime().availableProcessors();
    boolean history = true;
    boolean pinned;
    Supplier<ParserFactory> parsers = () -> ParserFactory.IN_PROCESS;

    @Nullable
    Path cacheFolder;

    @Nullable
    ClassLoader classLoader;

    ProgressListener progress = (done, total) -> {};

    private RepoOptions() {}

    public static RepoOptions defaults() {
        return new RepoOptions();
    }

    /** Larger files are listed as skipped. 2 MiB by default, and 64 MiB at most. */
    public RepoOptions maxFileBytes(int bytes) {
        return with(copy -> copy.maxFileBytes = Query.within("maxFileBytes", bytes, LARGEST_MAX_FILE_BYTES));
    }

    /** How many threads may parse, read or link for one call; by default one for each core. They end with that call. */
    public RepoOptions threads(int count) {
        return with(copy -> copy.threads = Query.within("threads", count, Short.MAX_VALUE));
    }

    /** Like {@link #parseInWorker(int)}, with a cap of 1,024 MiB. */
    public RepoOptions parseInWorker() {
        return parseInWorker(WorkerPool.DEFAULT_MAX_MIB);
    }

    /**
     * Runs the native parsers in worker processes, so that no file can crash or exhaust this one. A file that makes a
     * worker crash, hang or pass its memory cap is listed as skipped, and stays searchable.
     *
     * <p>Up to four workers start, with this JVM's {@code java}, as files need parsing. They end when the graph is
     * closed, when this process ends, or after five idle minutes.
     *
     * @param maxMemoryMib the cap on each worker's whole memory, native and Java; at least 128
     */
    public RepoOptions parseInWorker(int maxMemoryMib) {
        if (maxMemoryMib < SMALLEST_WORKER_MIB) {
            throw new IllegalArgumentException(
                    "maxMemoryMib is " + maxMemoryMib + "; expected at least " + SMALLEST_WORKER_MIB);
        }
        return with(copy -> copy.parsers = () -> new WorkerPool(maxMemoryMib));
    }

    /** Leaves git history out of the ranking. */
    public RepoOptions withoutHistory() {
        return with(copy -> copy.history = false);
    }

    /**
     * Keeps the graph at the state that it last read, until the host calls {@link RepoGraph#refresh()}, {@link
     * RepoGraph#update} or {@link RepoGraph#index()}, or asks for changes {@linkplain ImpactQuery#since since a commit}.
     * Queries then never wait, and between calls the graph holds no thread and no open file.
     */
    public RepoOptions pinned() {
        return with(copy -> copy.pinned = true);
    }

    /**
     * A folder in which any number of graphs and processes share parsed files, so that another worktree parses nothing
     * twice. Even {@code open} writes there. It is kept under 1 GiB, and may be deleted at any time.
     */
    public RepoOptions cacheFolder(Path folder) {
        return with(copy -> copy.cacheFolder = folder.toAbsolutePath());
    }

    /** Where to look for added languages; by default the opening thread's context class loader. */
    public RepoOptions classLoader(ClassLoader loader) {
        return with(copy -> copy.classLoader = Objects.requireNonNull(loader, "loader"));
    }

    public RepoOptions progress(ProgressListener listener) {
        return with(copy -> copy.progress = Objects.requireNonNull(listener, "listener"));
    }

    private RepoOptions with(Consumer<RepoOptions> change) {
        RepoOptions copy = new RepoOptions();
        copy.maxFileBytes = maxFileBytes;
        copy.threads = threads;
        copy.history = history;
        copy.pinned = pinned;
        copy.parsers = parsers;
        copy.cacheFolder = cacheFolder;
        copy.classLoader = classLoader;
        copy.progress = progress;
        change.accept(copy);
        return copy;
    }
}
