package dev.tandem.repograph.internal.index;

import dev.tandem.core.internal.workspace.Entry;
import dev.tandem.core.internal.workspace.TextFile;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.repograph.ProgressListener;
import dev.tandem.repograph.SkippedFile.Cause;
import dev.tandem.repograph.internal.language.Languages;
import dev.tandem.repograph.internal.scan.ContentKey;
import dev.tandem.repograph.internal.scan.FileSource;
import dev.tandem.repograph.internal.scan.ManifestItem;
import dev.tandem.repograph.internal.store.Segment;
import dev.tandem.repograph.internal.store.SegmentPool;
import dev.tandem.repograph.internal.store.SharedCache;
import dev.tandem.repograph.internal.text.Lazy;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Makes each snapshot from a listing. It reads only the files that may have changed, and parses only the contents that
 * it has never seen. For one thread at a time.
 */
public final class Indexer {
    /** Fewer contents than this are parsed sooner than the shared cache is searched or written. */
    private static final int MIN_SHARED_CONTENTS = 8;

    /** How an indexer works. */
    public record Settings(int maxFileBytes, int threads, Optional<SharedCache> cache, ProgressListener progress) {}

    private final Languages languages;
    private final Settings settings;
    private final SegmentPool pool = new SegmentPool();
    private final Contents contents = new Contents();
    private final Map<String, ManifestItem> known = new HashMap<>();
    private @Nullable Snapshot latest;
    private int parsed;

    public Indexer(Languages languages, Settings settings) {
        this.languages = languages;
        this.settings = settings;
    }

    /** Takes over what a stored index knows. Every item is still checked against the next listing. */
    public void adopt(List<ManifestItem> items, List<Segment> segments) {
        pool.addAll(segments);
        items.forEach(item -> known.put(item.path(), item));
    }

    /** The snapshot of a whole listing, which is sorted by path. It is the previous one if nothing has changed. */
    public Snapshot index(List<Entry> listing, FileSource tree) {
        return publish(take(listing, tree, known), tree);
    }

    /** The snapshot of the kept items, which are not checked, and of the entries. */
    public Snapshot update(Collection<ManifestItem> kept, List<Entry> entries, FileSource tree) {
        return publish(merge(kept, take(entries, tree, known)), tree);
    }

    /** A snapshot in which some files have other contents than they really do. It is not remembered. */
    public Snapshot suppose(Snapshot real, Map<String, byte[]> files, Workspace workspace) {
        FileSource tree = FileSource.of(workspace, files);
        List<Entry> entries = new ArrayList<>();
        files.forEach((path, bytes) -> entries.add(new Entry(path, Entry.Kind.FILE, bytes.length, 0, 0)));
        List<ManifestItem> kept = real.items().stream()
                .filter(item -> !files.containsKey(item.path()))
                .toList();
        int parsedBefore = parsed;
        List<ManifestItem> items = merge(kept, take(entries, tree, new HashMap<>()));
        parsed = parsedBefore;
        // The real snapshot may be an old one, whose contents have since left the pool.
        SegmentPool ofReal = new SegmentPool();
        ofReal.addAll(real.segments());
        return new Snapshot(
                items,
                key -> ofReal.find(key) != null ? ofReal.find(key) : pool.find(key),
                real,
                languages,
                contents,
                tree);
    }

    /** How many files have been parsed since the last call. */
    public int takeParsedCount() {
        int count = parsed;
        parsed = 0;
        return count;
    }

    /** The segments worth storing for the snapshot. */
    public List<Segment> segmentsFor(Snapshot snapshot) {
        pool.sweep(keys(snapshot.items()));
        return pool.segments();
    }

    private static List<ManifestItem> merge(Collection<ManifestItem> kept, List<ManifestItem> taken) {
        List<ManifestItem> items = new ArrayList<>(kept);
        items.addAll(taken);
        items.sort(Comparator.comparing(ManifestItem::path));
        return items;
    }

    private Snapshot publish(List<ManifestItem> items, FileSource tree) {
        if (latest != null && latest.items().equals(items)) {
            return latest;
        }
        if (known.size() > 2 * items.size()) {
            known.clear();
            items.forEach(item -> known.put(item.path(), item));
        }
        pool.mergeSmall();
        if (pool.isCluttered(items.size())) {
            pool.sweep(keys(items));
        }
        latest = new Snapshot(List.copyOf(items), pool::find, latest, languages, contents, tree);
        return latest;
    }

    /** An item for each entry, with its content in the pool. {@code known} has the items of earlier calls, and gains these. */
    private List<ManifestItem> take(List<Entry> entries, FileSource tree, Map<String, ManifestItem> known) {
        ManifestItem[] items = new ManifestItem[entries.size()];
        List<Integer> unverified = new ArrayList<>();
        for (int i = 0; i < items.length; i++) {
            ManifestItem before = known.get(entries.get(i).path());
            if (before != null && isCurrent(before, entries.get(i))) {
                items[i] = before;
            } else {
                unverified.add(i);
            }
        }
        // What the shared cache may have is deferred, and read a second time only if it turns out not to.
        Lazy<Predicate<ContentKey>> shared = new Lazy<>(() -> settings.cache()
                .filter(cache -> unverified.size() >= MIN_SHARED_CONTENTS)
                .map(SharedCache::contents)
                .orElse(key -> false));
        List<Segment> made = new ArrayList<>(
                parse(entries, items, unverified, tree, key -> shared.get().test(key)));
        made.addAll(parse(entries, items, borrow(items, unverified), tree, key -> false));
        if (made.stream().mapToInt(segment -> segment.documents().size()).sum() >= MIN_SHARED_CONTENTS) {
            settings.cache().ifPresent(cache -> cache.addAll(made));
        }
        unverified.forEach(i -> known.put(items[i].path(), items[i]));
        return Arrays.asList(items);
    }

    private boolean isCurrent(ManifestItem item, Entry now) {
        return item.isUnchanged(now) && now.size() <= settings.maxFileBytes() && !isMissing(item);
    }

    private boolean isMissing(ManifestItem item) {
        return item.key() != null && pool.find(item.key()) == null;
    }

    /** Takes from the shared cache what it has of these items, and gives those that are still to be parsed. */
    private List<Integer> borrow(ManifestItem[] items, List<Integer> positions) {
        Set<ContentKey> missing = keys(
                positions.stream().map(i -> items[i]).filter(this::isMissing).toList());
        if (!missing.isEmpty()) {
            settings.cache().ifPresent(cache -> pool.addAll(cache.find(missing)));
        }
        return positions.stream().filter(i -> isMissing(items[i])).toList();
    }

    /** Reads the entries at some positions into their items, and parses each new content that is not deferred. */
    private List<Segment> parse(
            List<Entry> entries,
            ManifestItem[] items,
            List<Integer> positions,
            FileSource tree,
            Predicate<ContentKey> deferred) {
        Set<ContentKey> claimed = ConcurrentHashMap.newKeySet();
        Queue<Segment> made = new ConcurrentLinkedQueue<>();
        Predicate<String> isSecret = tree.secrets();
        Workers.run(settings.threads(), positions.size(), settings.progress(), loop -> {
            try (DocumentMaker maker = new DocumentMaker(languages)) {
                loop.accept(job -> {
                    int i = positions.get(job);
                    items[i] = read(entries.get(i), tree, isSecret, (key, bytes) -> {
                        if (pool.find(key) != null || deferred.test(key)) {
                            return true;
                        }
                        Optional<byte[]> utf8 = TextFile.normalize(bytes);
                        if (utf8.isPresent() && claimed.add(key)) {
                            maker.add(key, utf8.get());
                        }
                        return utf8.isPresent();
                    });
                });
                made.addAll(maker.finish());
            }
        });
        pool.addAll(List.copyOf(made));
        for (int i : positions) {
            parsed += items[i].key() != null && claimed.contains(items[i].key()) ? 1 : 0;
        }
        return List.copyOf(made);
    }

    /** {@code takeText} is given the content, and says whether it is text. */
    private ManifestItem read(
            Entry entry, FileSource tree, Predicate<String> isSecret, BiPredicate<ContentKey, byte[]> takeText) {
        Instant now = Instant.now();
        Optional<Cause> refusal = isSecret.test(entry.path()) ? Optional.of(Cause.SECRET) : refusal(entry);
        if (refusal.isPresent()) {
            return ManifestItem.skipped(entry, now, refusal.get());
        }
        // Should the file have grown since it was listed, its entry is out of date and the next refresh reads it again.
        Optional<byte[]> bytes = Contents.read(tree, entry.path(), (int) entry.size());
        if (bytes.isEmpty() || TextFile.isPlainlyBinary(bytes.get())) {
            return ManifestItem.skipped(entry, now, bytes.isEmpty() ? Cause.UNREADABLE : Cause.BINARY);
        }
        ContentKey key = ContentKey.of(bytes.get(), languages.idFor(entry.path()));
        return takeText.test(key, bytes.get())
                ? ManifestItem.text(entry, now, key)
                : ManifestItem.skipped(entry, now, Cause.BINARY);
    }

    private Optional<Cause> refusal(Entry entry) {
        return switch (entry.kind()) {
            case FILE -> entry.size() > settings.maxFileBytes() ? Optional.of(Cause.TOO_LARGE) : Optional.empty();
            case LINK -> Optional.of(Cause.LINK);
            case SPECIAL -> Optional.of(Cause.SPECIAL);
            case FOLDER -> Optional.of(Cause.OTHER_REPOSITORY);
            case UNREADABLE -> Optional.of(Cause.UNREADABLE);
        };
    }

    private static Set<ContentKey> keys(List<ManifestItem> items) {
        return items.stream().map(ManifestItem::key).filter(Objects::nonNull).collect(Collectors.toSet());
    }
}
