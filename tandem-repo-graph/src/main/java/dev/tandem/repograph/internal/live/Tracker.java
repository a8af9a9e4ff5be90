package dev.tandem.repograph.internal.live;

import dev.tandem.core.internal.workspace.Entry;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.repograph.internal.graph.Graph;
import dev.tandem.repograph.internal.history.History;
import dev.tandem.repograph.internal.history.Timeline;
import dev.tandem.repograph.internal.index.Indexer;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.Languages;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.rank.Corpus;
import dev.tandem.repograph.internal.result.Summary;
import dev.tandem.repograph.internal.scan.FileSource;
import dev.tandem.repograph.internal.scan.ManifestItem;
import dev.tandem.repograph.internal.store.CorruptIndexException;
import dev.tandem.repograph.internal.store.IndexStore;
import dev.tandem.repograph.internal.text.Lazy;
import dev.tandem.repograph.internal.text.RepoPaths;
import dev.tandem.repograph.internal.watch.ChangeMonitor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a graph's view in step with its workspace and its stored index. Changes run one at a time, and each publishes a whole
 * new view, so a change that fails or is cancelled leaves the old one standing.
 */
public final class Tracker {
    /** Files that decide which others count, so that a change to one calls for a look at the whole tree. */
    private static final Set<String> LISTING_RULES = Set.of(".gitignore", ".gitmodules", ".git", "exclude");

    private final Workspace workspace;
    private final Languages languages;
    private final Indexer.Settings settings;
    private final boolean readsHistory;
    private final IndexStore store;
    private final ReentrantLock lock = new ReentrantLock();

    /** Null if the graph is pinned. */
    private final @Nullable ChangeMonitor monitor;

    private final BackgroundLinker backgroundLinker = new BackgroundLinker();

    /** How many checks for changes have begun, and the number of the last that ended well. */
    private final AtomicLong checksBegun = new AtomicLong();

    private long lastCheck;

    /** As of the last scan. A write through a file's other name is not reported, so each query looks at these. */
    private List<String> hardLinked = List.of();

    private boolean reindexed;
    private @Nullable Indexer indexer;
    private volatile @Nullable View view;
    private volatile @Nullable Summary latest;
    private volatile Optional<Entry> storeStamp;
    private volatile Optional<String> loadError = Optional.empty();

    public Tracker(
            Workspace workspace, Languages languages, Indexer.Settings settings, boolean readsHistory, boolean pinned) {
        this.workspace = workspace;
        this.languages = languages;
        this.settings = settings;
        this.readsHistory = readsHistory;
        store = new IndexStore(workspace, languages.fingerprint());
        indexer = new Indexer(languages, settings);
        storeStamp = store.stamp();
        monitor = pinned ? null : new ChangeMonitor(workspace);
        try (BackgroundTask<List<Entry>> listing = new BackgroundTask<>(workspace::list)) {
            Optional<IndexStore.Stored> stored = load(listing::get);

            stored.ifPresent(index -> indexer().adopt(index.items(), index.segments()));
            View first = scanAll(
                    () -> stored.map(index -> History.decode(index.history())).orElse(History.NONE), listing::get);
            latest = new Summary(
                    first.snapshot(), indexer().takeParsedCount(), stored.isEmpty(), List.of(), first.commit());
        }
    }

    public Languages languages() {
        return languages;
    }

    /** A view with every change made before this call, unless the graph is pinned. */
    public View view() {
        ChangeMonitor changes = monitor;
        // A progress listener that queries the graph is inside a change already.
        if (changes == null || lock.isHeldByCurrentThread()) {
            return current();
        }
        long begunBefore = checksBegun.get();
        return locked(() -> {
            // A check that began while this thread waited serves it too.
            if (lastCheck <= begunBefore) {
                long check = checksBegun.incrementAndGet();
                changes.catchUp(current().snapshot()::isListed, this::applyReported, this::scanAll);
                int unused = indexer().takeParsedCount();
                lastCheck = check;
            }
            backgroundLinker.onQuery();
            return current();
        });
    }

    /** Like {@link #view}, but up to date even if the graph is pinned. */
    public View freshView() {
        if (monitor == null) {
            refresh();
        }
        return view();
    }

    private void applyReported(Set<String> reported) {
        Set<String> paths = new HashSet<>(reported);
        hardLinked.stream().filter(this::mayHaveChanged).forEach(paths::add);
        if (current().hasHeadMoved()) {
            scanAll();
        } else if (!paths.isEmpty()) {
            apply(paths);
        }
    }

    private boolean mayHaveChanged(String path) {
        Snapshot snapshot = current().snapshot();
        int file = snapshot.file(path);
        return file != Sources.NO_FILE
                && workspace.stat(path).filter(snapshot.item(file)::isUnchanged).isEmpty();
    }

    /** Answers from the latest view, as {@link #retryIfCorrupt} does. */
    public <T> T ask(Function<View, T> query) {
        View latestView = view();
        return retryIfCorrupt(() -> query.apply(latestView), () -> query.apply(current()));
    }

    /**
     * A stored index is decoded only as queries need it. If that fails during the work, the files are indexed again and the
     * work is repeated.
     */
    public <T> T retryIfCorrupt(Supplier<T> work, Supplier<T> again) {
        try {
            return work.get();
        } catch (CorruptIndexException e) {
            View unused = locked(() -> reindexed ? current() : reindex(e));
            return again.get();
        }
    }

    private View reindex(CorruptIndexException cause) {
        Indexer old = indexer();
        // The corrupt bytes may have come from the shared cache.
        indexer = new Indexer(
                languages,
                new Indexer.Settings(
                        settings.maxFileBytes(), settings.threads(), Optional.empty(), settings.progress()));
        try {
            summary(scanAll(() -> History.NONE, workspace::list));
        } catch (RuntimeException e) {
            indexer = old;
            throw e;
        }
        loadError = Optional.of("the stored index is corrupt: " + cause.getMessage());
        reindexed = true;
        return current();
    }

    /** Why the stored index could not be used; empty if it could. */
    public Optional<String> loadError() {
        Optional<Entry> stamp = store.stamp();
        if (!stamp.equals(storeStamp)) {
            loadError = store.whyUnusable();
            storeStamp = stamp;
        }
        return loadError;
    }

    /** What the graph holds now, with the work and the problems of the latest open, refresh, update or store. */
    public Summary latestSummary() {
        View now = view();
        Summary last = whileOpen(latest);
        return new Summary(now.snapshot(), last.parsedFiles(), last.isFullRescan(), last.problems(), now.commit());
    }

    public Summary refresh() {
        return locked(() -> summary(scanAll()));
    }

    /** Looks at these clean paths alone, unless more than they may have changed. */
    public Summary update(Set<String> paths) {
        return locked(() -> {
            boolean wider = paths.contains("")
                    || paths.stream().map(RepoPaths::name).anyMatch(LISTING_RULES::contains)
                    || current().hasHeadMoved();
            return summary(wider ? scanAll() : apply(paths));
        });
    }

    /** Refreshes, and stores the index. */
    public Summary store() {
        return locked(() -> {
            Summary unused = refresh();
            return storeAsIs();
        });
    }

    /** Stores the index without another look at the tree. The summary counts the work of the last look. */
    public Summary storeAsIs() {
        return locked(() -> {
            List<String> problems = retryIfCorrupt(this::save, this::save);
            Summary last = whileOpen(latest);
            latest = new Summary(
                    current().snapshot(),
                    last.parsedFiles(),
                    last.isFullRescan(),
                    problems,
                    current().commit());
            return whileOpen(latest);
        });
    }

    /** Returns the problems that the user should know of. */
    private List<String> save() {
        View now = current();
        Snapshot snapshot = now.snapshot();
        store.save(
                new IndexStore.Stored(snapshot.items(), indexer().segmentsFor(snapshot), now.history.encode()),
                Export.of(now.graph(), store.rootLabel()));
        storeStamp = store.stamp();
        loadError = Optional.empty();
        return Stream.concat(now.graph().problems().stream(), store.visibilityProblem().stream())
                .toList();
    }

    /** The view as it would be if some files had other contents. */
    public Corpus suppose(View real, Map<String, byte[]> files) {
        Snapshot supposed = locked(() -> indexer().suppose(real.snapshot(), files, workspace));
        return new Corpus(
                new Graph(supposed, settings.threads()),
                new Lazy<>(() -> new Timeline(real.history, supposed.paths())));
    }

    /** Waits for a change that is under way, then lets go of everything. */
    public void close() {
        lock.lock();
        try {
            if (monitor != null) {
                monitor.close();
            }
            backgroundLinker.close();
            indexer = null;
            latest = null;
            view = null;
        } finally {
            lock.unlock();
        }
    }

    private Optional<IndexStore.Stored> load(Supplier<List<Entry>> listing) {
        try {
            IndexStore.Stored stored = store.load();
            store.refuseCommitted(listing.get());
            loadError = Optional.empty();
            return Optional.of(stored);
        } catch (IOException e) {
            loadError = Optional.of(String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    private View scanAll() {
        History known = current().history;
        return scanAll(() -> known, workspace::list);
    }

    private View scanAll(Supplier<History> known, Supplier<List<Entry>> listing) {
        try (BackgroundTask<HistoryLoader> loaded = new BackgroundTask<>(() -> readsHistory
                ? HistoryLoader.read(workspace, known.get(), settings.cache())
                : HistoryLoader.withoutHistory(workspace))) {
            List<Entry> entries = withoutOurOwn(listing.get());
            hardLinked =
                    entries.stream().filter(Entry::hardLinked).map(Entry::path).toList();
            return publish(indexer().index(entries, FileSource.of(workspace)), loaded.get());
        }
    }

    private View apply(Set<String> paths) {
        View before = current();
        List<Entry> entries = new ArrayList<>();
        List<String> unknown = new ArrayList<>();
        for (String path : paths) {
            // Git has already said that an indexed file counts, so it need not be asked again.
            Optional<Entry> found = workspace.stat(path);
            Optional<Entry> entry = found.filter(now -> now.kind() == Entry.Kind.FILE);
            if (entry.isPresent() && before.snapshot().file(path) != Sources.NO_FILE) {
                entries.add(entry.get());
            } else if (found.isPresent() && !IndexStore.owns(path)) {
                unknown.add(path);
            }
        }
        if (!unknown.isEmpty()) {
            entries.addAll(withoutOurOwn(workspace.list(unknown)));
        }
        Set<String> folders = new HashSet<>();
        for (Entry entry : entries) {
            for (String folder = RepoPaths.parent(entry.path()); !folder.isEmpty(); folder = RepoPaths.parent(folder)) {
                folders.add(folder);
            }
        }
        String[] prefixes = paths.toArray(String[]::new);
        List<ManifestItem> kept = before.snapshot().items().stream()
                .filter(item -> !folders.contains(item.path()) && !isWithin(item.path(), paths, prefixes))
                .toList();
        Snapshot snapshot = indexer().update(kept, entries.stream().distinct().toList(), FileSource.of(workspace));
        return publish(snapshot, new HistoryLoader(before.checkout, before.history));
    }

    /** An update most often names one file, which a prefix rules out at once. */
    private static boolean isWithin(String path, Set<String> paths, String[] prefixes) {
        return (prefixes.length != 1 || path.startsWith(prefixes[0])) && Workspace.isWithin(path, paths);
    }

    private static List<Entry> withoutOurOwn(List<Entry> listing) {
        return listing.stream().filter(entry -> !IndexStore.owns(entry.path())).toList();
    }

    private View publish(Snapshot snapshot, HistoryLoader loaded) {
        View next = new View(workspace, snapshot, loaded.history(), loaded.checkout(), settings.threads(), view);
        view = next;
        backgroundLinker.onPublish(next.graph());
        return next;
    }

    private Summary summary(View of) {
        Summary summary = new Summary(of.snapshot(), indexer().takeParsedCount(), false, List.of(), of.commit());
        latest = summary;
        return summary;
    }

    private <T> T locked(Supplier<T> change) {
        try {
            lock.lockInterruptibly();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted");
        }
        try {
            return change.get();
        } finally {
            lock.unlock();
        }
    }

    private View current() {
        return whileOpen(view);
    }

    private Indexer indexer() {
        return whileOpen(indexer);
    }

    private static <T> T whileOpen(@Nullable T part) {
        if (part == null) {
            throw new IllegalStateException("The graph is closed");
        }
        return part;
    }
}
