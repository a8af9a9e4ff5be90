package dev.tandem.repograph.internal.graph;

import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.index.Workers;
import dev.tandem.repograph.internal.language.Linker;
import dev.tandem.repograph.internal.language.resolve.Link;
import dev.tandem.repograph.internal.text.IntList;
import dev.tandem.repograph.internal.text.Lazy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntFunction;

/**
 * The links of one snapshot. Links to and from a file are found when first asked for, so an update costs nothing here and no
 * edge can outlive the state that it was found in. Safe for many threads.
 */
public final class Graph {
    /** Below this many files, starting threads costs more than it saves. */
    private static final int MIN_PARALLEL_FILES = 64;

    /** Bounds the memory of the remembered users, at about 30 bytes each. */
    private static final int MAX_KEPT_ARCS = 200_000;

    private record Used(int file, BitSet definitions, int maxFiles) {}

    private final Snapshot snapshot;
    private final int threads;
    private final Lazy<Linker> linker;
    private final AtomicReferenceArray<List<Link>> imports;
    private final AtomicReferenceArray<List<Link>> uses;
    private final Lazy<List<List<Arc>>> importers = new Lazy<>(this::reverseImports);
    private final Map<Used, List<Arc>> users = new ConcurrentHashMap<>();
    private final AtomicInteger keptArcs = new AtomicInteger();

    public Graph(Snapshot snapshot, int threads) {
        this.snapshot = snapshot;
        this.threads = threads;
        linker = new Lazy<>(snapshot::newLinker);
        imports = new AtomicReferenceArray<>(snapshot.size());
        uses = new AtomicReferenceArray<>(snapshot.size());
    }

    public Snapshot snapshot() {
        return snapshot;
    }

    public List<Link> imports(int file) {
        return remembered(imports, file, linker.get()::imports);
    }

    public List<Link> uses(int file) {
        return remembered(uses, file, linker.get()::uses);
    }

    /** The imports that lead to the file. The first call resolves those of every file. */
    public List<Arc> importers(int file) {
        return importers.get().get(file);
    }

    /** Resolves every file's imports now, on all threads. */
    public void resolveAllImports() {
        List<List<Arc>> unused = importers.get();
    }

    public List<String> problems() {
        return linker.get().problems();
    }

    /**
     * The uses of some of a file's definitions, by file and line.
     *
     * @param maxFiles how many of the files that might hold one are resolved, nearest first
     */
    public List<Arc> users(int file, BitSet definitions, int maxFiles) {
        if (definitions.isEmpty()) {
            return List.of();
        }
        Used used = new Used(file, (BitSet) definitions.clone(), maxFiles);
        List<Arc> arcs = users.get(used);
        if (arcs == null) {
            arcs = findUsers(used);
            if (keptArcs.addAndGet(1 + arcs.size()) > MAX_KEPT_ARCS) {
                keptArcs.set(0);
                users.clear();
            }
            users.put(used, arcs);
        }
        return arcs;
    }

    private List<Arc> findUsers(Used used) {
        int[] suspects = CandidateUsers.of(this, used.file(), used.definitions(), used.maxFiles());
        resolveAll(
                Arrays.stream(suspects).filter(each -> uses.get(each) == null).toArray(), this::uses);
        List<Arc> arcs = new ArrayList<>();
        for (int suspect : suspects) {
            for (Link link : uses(suspect)) {
                if (link.targetFile() == used.file()
                        && link.target() != Link.WHOLE_FILE
                        && used.definitions().get(link.target())) {
                    arcs.add(new Arc(suspect, link));
                }
            }
        }
        return List.copyOf(arcs);
    }

    private List<List<Arc>> reverseImports() {
        IntList importing = new IntList();
        List<List<Arc>> reversed = new ArrayList<>();
        for (int file = 0; file < snapshot.size(); file++) {
            reversed.add(new ArrayList<>(0));
            if (snapshot.document(file).counts().imports() > 0) {
                importing.add(file);
            }
        }
        resolveAll(importing.toArray(), this::imports);
        for (int file : importing.toArray()) {
            imports(file).forEach(link -> reversed.get(link.targetFile()).add(new Arc(file, link)));
        }
        return reversed;
    }

    private void resolveAll(int[] files, IntFunction<List<Link>> links) {
        if (files.length >= MIN_PARALLEL_FILES) {
            Workers.run(
                    threads,
                    files.length,
                    (done, total) -> {},
                    share -> share.forEach(job -> {
                        List<Link> unused = links.apply(files[job]);
                    }));
        }
    }

    private static List<Link> remembered(
            AtomicReferenceArray<List<Link>> memo, int file, IntFunction<List<Link>> resolve) {
        List<Link> links = memo.get(file);
        if (links == null) {
            links = resolve.apply(file);
            memo.set(file, links);
        }
        return links;
    }
}
