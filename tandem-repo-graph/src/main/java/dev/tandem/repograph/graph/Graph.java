package dev.tandem.repograph.graph;

import dev.tandem.repograph.index.PathNames;
import dev.tandem.repograph.index.Snapshot;
import dev.tandem.repograph.index.Workers;
import dev.tandem.repograph.language.Definition;
import dev.tandem.repograph.language.Link;
import dev.tandem.repograph.language.Linker;
import dev.tandem.repograph.text.IntList;
import dev.tandem.repograph.text.Lazy;
import dev.tandem.repograph.text.Terms;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The links of one snapshot. A file's links are resolved when first asked for, so an update costs nothing here and no
 * edge can outlive the state that it was found in. Safe for many threads.
 */
public final class Graph {
    /** Below this many files, starting threads costs more than it saves. */
    private static final int MIN_PARALLEL_FILES = 64;

    private final Snapshot snapshot;
    private final int threads;
    private final Lazy<Linker> linker;
    private final AtomicReferenceArray<List<Link>> imports;
    private final AtomicReferenceArray<List<Link>> uses;
    private final Lazy<List<List<Arc>>> importers = new Lazy<>(this::reverseImports);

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
        int[] suspects = suspects(file, definitions, maxFiles);
        resolveAll(
                Arrays.stream(suspects).filter(each -> uses.get(each) == null).toArray(), this::uses);
        List<Arc> arcs = new ArrayList<>();
        for (int suspect : suspects) {
            for (Link link : uses(suspect)) {
                if (link.targetFile() == file && link.target() != Link.WHOLE_FILE && definitions.get(link.target())) {
                    arcs.add(new Arc(suspect, link));
                }
            }
        }
        return arcs;
    }

    /** A user writes the name or its owner's, or else imports the symbol under another name. */
    private int[] suspects(int file, BitSet definitions, int maxFiles) {
        int[] hints = new int[snapshot.size()];
        List<Definition> all = snapshot.facts(file).definitions();
        definitions.stream()
                .flatMap(index -> IntStream.of(index, all.get(index).parent()))
                .filter(index -> index != Definition.TOP_LEVEL)
                .map(index -> Terms.ofName(all.get(index).name()))
                .distinct()
                .forEach(term -> snapshot.postings(term, (each, bodyCount, nameCount) -> hints[each] = 1));
        int subject = Terms.ofName(PathNames.subject(snapshot.path(file)));
        snapshot.postings(subject, (each, bodyCount, nameCount) -> hints[each] *= 2);
        throughBarrels(file).stream().forEach(each -> hints[each] += 2);
        String path = snapshot.path(file);
        return IntStream.range(0, hints.length)
                .filter(each -> hints[each] > 0 && snapshot.isCode(each))
                .boxed()
                .sorted(Comparator.<Integer>comparingInt(each -> -hints[each])
                        .thenComparingInt(each -> PathNames.distance(path, snapshot.path(each))))
                .limit(maxFiles)
                .mapToInt(Integer::intValue)
                .sorted()
                .toArray();
    }

    /** The file, its importers, and the importers of those that only pass names on. */
    private BitSet throughBarrels(int file) {
        BitSet reached = new BitSet();
        reached.set(file);
        Deque<Integer> open = new ArrayDeque<>(List.of(file));
        while (!open.isEmpty()) {
            for (Arc arc : importers(open.remove())) {
                boolean isBarrel = PathNames.isEntryPoint(snapshot.path(arc.file()))
                        || snapshot.document(arc.file()).counts().symbols() == 0;
                if (!reached.get(arc.file()) && isBarrel) {
                    open.add(arc.file());
                }
                reached.set(arc.file());
            }
        }
        return reached;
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
