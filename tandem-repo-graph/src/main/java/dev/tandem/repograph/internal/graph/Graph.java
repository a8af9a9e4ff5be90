package dev.tandem.repograph.internal.graph;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.index.Workers;
import dev.tandem.repograph.internal.language.Linker;
import dev.tandem.repograph.internal.language.resolve.Link;
import dev.tandem.repograph.internal.text.IntList;
import dev.tandem.repograph.internal.text.Lazy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The links of one snapshot. Links to and from a file are found when first asked for, so an update costs nothing here and no
 * edge can outlive the state that it was found in. Safe for many threads.
 */
public final class Graph {
    /** Below these numbers of files, starting threads costs more than it saves. */
    private static final int MIN_PARALLEL_FILES = 64;

    private static final int MIN_PARALLEL_READS = 16;

    /** Each of the caches of links keeps at most this many, at about 64 bytes each. */
    private static final long MAX_KEPT_LINKS =
            Math.min(1 << 20, Runtime.getRuntime().maxMemory() / 16 / 64);

    private record Used(int file, BitSet definitions, int maxFiles) {
        List<FileLink> among(int user, List<Link> links) {
            return links.stream()
                    .filter(link -> link.targetFile() == file
                            && link.target() != Link.WHOLE_FILE
                            && definitions.get(link.target()))
                    .map(link -> new FileLink(user, link))
                    .toList();
        }
    }

    private final Snapshot snapshot;
    private final int threads;
    private final AtomicReferenceArray<List<Link>> imports;
    private final Lazy<List<List<FileLink>>> importers = new Lazy<>(this::reverseImports);
    private final Cache<Integer, List<Link>> uses = boundedCache(List::size);
    private final Cache<Integer, List<Link>> references = boundedCache(List::size);
    private final Cache<Integer, Map<Integer, List<Link>>> usesByTarget =
            boundedCache(groups -> groups.values().stream().mapToInt(List::size).sum());
    private final Cache<Used, List<FileLink>> users = boundedCache(List::size);
    private final Linker linker;

    public Graph(Snapshot snapshot, int threads) {
        this.snapshot = snapshot;
        this.threads = threads;
        imports = new AtomicReferenceArray<>(snapshot.size());
        linker = snapshot.linker();
    }

    private static <K, V> Cache<K, V> boundedCache(ToIntFunction<V> linkCount) {
        return Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(MAX_KEPT_LINKS)
                .weigher((K key, V links) -> 1 + linkCount.applyAsInt(links))
                .build();
    }

    public Snapshot snapshot() {
        return snapshot;
    }

    public List<Link> imports(int file) {
        List<Link> links = imports.get(file);
        if (links == null) {
            links = linker.imports(file);
            imports.set(file, links);
        }
        return links;
    }

    /** The links that the file's language makes. */
    public List<Link> codeUses(int file) {
        return cached(uses, file, linker::uses);
    }

    /** Those, and the links that frameworks make, by line. */
    public List<Link> uses(int file) {
        List<Link> code = codeUses(file);
        List<Link> references = references(file);
        if (references.isEmpty() && snapshot.facts(file).framework().routes().isEmpty()) {
            return code;
        }
        List<Link> all = new ArrayList<>(code);
        all.addAll(references);
        all.addAll(snapshot.frameworks().handlers(file, all));
        all.sort(Comparator.comparingInt(Link::line));
        return all;
    }

    /** The file's {@link #uses}, by the file that they lead to. */
    public Map<Integer, List<Link>> usesByTarget(int file) {
        return cached(usesByTarget, file, any -> uses(file).stream().collect(Collectors.groupingBy(Link::targetFile)));
    }

    /** Makes the {@link #codeUses} of these files now, on several threads. */
    public void linkAll(int[] files) {
        int[] unlinked = unlinked(files);
        forEach(unlinked.length, unlinked.length > 1, i -> codeUses(unlinked[i]));
    }

    private int[] unlinked(int[] files) {
        return Arrays.stream(files)
                .filter(file -> snapshot.isCode(file) && !uses.asMap().containsKey(file))
                .toArray();
    }

    private List<Link> references(int file) {
        return cached(references, file, snapshot.frameworks()::references);
    }

    /** The imports that lead to the file. The first call resolves those of every file. */
    public List<FileLink> importers(int file) {
        return importers.get().get(file);
    }

    /** Resolves every file's imports now, on all threads. */
    public void resolveAllImports() {
        List<List<FileLink>> unused = importers.get();
    }

    public List<String> problems() {
        return linker.problems();
    }

    /**
     * The uses of some of a file's definitions, by file and line.
     *
     * @param maxFiles how many of the files that might hold one are resolved, nearest first
     */
    public List<FileLink> users(int file, BitSet definitions, int maxFiles) {
        return definitions.isEmpty()
                ? List.of()
                : cached(users, new Used(file, (BitSet) definitions.clone(), maxFiles), this::findUsers);
    }

    private List<FileLink> findUsers(Used used) {
        int[] candidates = CandidateUsers.of(this, used.file(), used.definitions(), used.maxFiles());
        BitSet byName = snapshot.frameworks().possibleUsers(used.file(), used.definitions());
        Arrays.stream(candidates).forEach(byName::clear);
        List<FileLink> found = mapFiles(candidates, file -> {
            List<Link> links = usesByTarget(file).get(used.file());
            return links == null ? List.of() : used.among(file, links);
        });
        // Such a file need not be linked as code, unless its routes may use the same.
        byName.stream()
                .forEach(file -> found.addAll(used.among(
                        file, snapshot.facts(file).framework().routes().isEmpty() ? references(file) : uses(file))));
        found.sort(Comparator.comparingInt(FileLink::file));
        return found;
    }

    /** A new list of what a function that links a file makes of each, in order. Many files are linked on all threads. */
    public <T> List<T> mapFiles(int[] files, IntFunction<List<T>> function) {
        boolean inParallel = files.length >= MIN_PARALLEL_FILES && unlinked(files).length >= MIN_PARALLEL_FILES;
        List<T> found = new ArrayList<>();
        map(files, inParallel, function).forEach(found::addAll);
        return found;
    }

    /** What a function that reads a file's {@linkplain Snapshot#lines lines} makes of each, likewise. */
    public <T> List<T> mapTexts(int[] files, IntFunction<T> function) {
        long unread =
                Arrays.stream(files).filter(file -> !snapshot.hasRead(file)).count();
        return map(files, unread >= MIN_PARALLEL_READS, function);
    }

    private <T> List<T> map(int[] files, boolean inParallel, IntFunction<T> function) {
        AtomicReferenceArray<T> results = new AtomicReferenceArray<>(files.length);
        forEach(files.length, inParallel, i -> results.set(i, function.apply(files[i])));
        return IntStream.range(0, files.length).mapToObj(results::get).toList();
    }

    private List<List<FileLink>> reverseImports() {
        IntList importing = new IntList();
        List<List<FileLink>> reversed = new ArrayList<>();
        for (int file = 0; file < snapshot.size(); file++) {
            reversed.add(new ArrayList<>(0));
            if (snapshot.document(file).counts().imports() > 0) {
                importing.add(file);
            }
        }
        forEach(importing.size(), importing.size() >= MIN_PARALLEL_FILES, i -> imports(importing.get(i)));
        for (int file : importing.toArray()) {
            imports(file).forEach(link -> reversed.get(link.targetFile()).add(new FileLink(file, link)));
        }
        return reversed;
    }

    private void forEach(int jobs, boolean inParallel, IntConsumer job) {
        if (inParallel && threads > 1) {
            Workers.run(threads, jobs, (done, total) -> {}, loop -> loop.accept(job));
        } else {
            IntStream.range(0, jobs).forEach(job);
        }
    }

    /** Computes outside the cache's lock, since linking is slow and two threads get equal answers. */
    private static <K, V> V cached(Cache<K, V> cache, K key, Function<K, V> compute) {
        V value = cache.getIfPresent(key);
        if (value == null) {
            value = compute.apply(key);
            cache.put(key, value);
        }
        return value;
    }
}
