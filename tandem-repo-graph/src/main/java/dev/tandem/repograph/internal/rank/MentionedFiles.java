package dev.tandem.repograph.internal.rank;

import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.rank.task.NameMention;
import dev.tandem.repograph.internal.rank.task.PathMention;
import dev.tandem.repograph.internal.rank.task.Task;
import dev.tandem.repograph.internal.text.IntList;
import dev.tandem.repograph.internal.text.RepoPaths;
import dev.tandem.repograph.internal.text.Terms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;

/** The files that a task's paths, stack frames, modules and symbols lead to. */
public final class MentionedFiles {
    /** A name that matches more files than this is ignored. */
    private static final int MAX_TARGETS = 40;

    /** A path whose folders differ from the file's most likely belongs to another project. */
    private static final double NAME_ONLY = 0.15;

    private static final int README = Terms.ofName("readme");

    /**
     * A path or frame that leads to a file.
     *
     * @param depth for a frame, how many of the repository's other files come before it in its trace
     */
    public record Located(PathMention place, int file, double strength, int depth) {}

    /** A name that leads to a file. Its strength is shared with the other files that it may mean. */
    public record Named(NameMention name, int file, double strength) {}

    private final Corpus corpus;
    private final Snapshot snapshot;
    private final List<Located> places = new ArrayList<>();
    private final List<Named> modules = new ArrayList<>();
    private final List<Named> symbols = new ArrayList<>();

    public MentionedFiles(Corpus corpus, Task task) {
        this.corpus = corpus;
        snapshot = corpus.snapshot();
        Map<Integer, Set<Integer>> traces = new HashMap<>();
        task.places()
                .forEach(place -> locate(place, traces.computeIfAbsent(place.trace(), trace -> new LinkedHashSet<>())));
        for (NameMention name : task.names()) {
            findModule(name);
            share(name, snapshot.filesDefining(name.text()), symbols);
        }
    }

    public List<Located> places() {
        return places;
    }

    public List<Named> modules() {
        return modules;
    }

    /** Found by their terms alone, so check the definition. */
    public List<Named> symbols() {
        return symbols;
    }

    private void locate(PathMention place, Set<Integer> earlierInTrace) {
        List<String> segments = Arrays.stream(place.path().split("/", -1))
                .filter(segment -> !segment.isEmpty() && !segment.equals("."))
                .toList();
        int[] named = snapshot.filesNamed(RepoPaths.name(place.path()));
        IntUnaryOperator shared = file -> sharedTail(segments, snapshot.path(file));
        int[] best = best(named, shared);

        for (int file : best.length <= MAX_TARGETS ? best : new int[0]) {
            int agreed = shared.applyAsInt(file);
            boolean sure = agreed > 1 || segments.size() == 1 || agreed > RepoPaths.depth(snapshot.path(file));
            int depth = new ArrayList<>(earlierInTrace).indexOf(file);
            places.add(new Located(
                    place,
                    file,
                    (sure && !isProductName(place) ? 1 : NAME_ONLY) / best.length,
                    depth < 0 ? earlierInTrace.size() : depth));
            if (sure) {
                earlierInTrace.add(file);
            }
        }
    }

    /** A bare name such as "Chart.js" that the repository's own read-me opens with is the product, not the file. */
    private boolean isProductName(PathMention place) {
        if (place.path().contains("/") || place.line() > 0) {
            return false;
        }
        return Arrays.stream(snapshot.paths().withNameTerm(README).toArray())
                .filter(file -> !snapshot.path(file).contains("/"))
                .mapToObj(file -> snapshot.facts(file).headings())
                .anyMatch(headings -> !headings.isEmpty()
                        && headings.get(0)
                                .title()
                                .toLowerCase(Locale.ROOT)
                                .contains(place.path().toLowerCase(Locale.ROOT)));
    }

    private void findModule(NameMention name) {
        if (name.qualifiers().isEmpty()) {
            return;
        }
        List<String> segments = new ArrayList<>(name.qualifiers());
        segments.add(name.text());
        IntList holders = snapshot.paths().withNameTerm(Terms.ofName(name.text()));
        IntUnaryOperator shared = file -> sharedTail(segments, modulePath(snapshot.path(file)));
        int[] found = Arrays.stream(holders.toArray())
                .filter(file -> snapshot.isCode(file) && shared.applyAsInt(file) > 1)
                .toArray();
        share(name, best(found, shared), modules);
    }

    private static String modulePath(String path) {
        return RepoPaths.isEntryPoint(path)
                ? RepoPaths.parent(path)
                : RepoPaths.parent(path) + "/" + RepoPaths.stem(path);
    }

    /** Tests and examples define many names again, so where the source has one they do not dilute it. */
    private void share(NameMention name, int[] files, List<Named> into) {
        long inSources = Arrays.stream(files).filter(corpus::isSource).count();
        for (int file : files) {
            long rivals = corpus.isSource(file) ? inSources : files.length;
            if (rivals <= MAX_TARGETS) {
                into.add(new Named(name, file, 1.0 / rivals));
            }
        }
    }

    private static int[] best(int[] files, IntUnaryOperator merit) {
        int most = Arrays.stream(files).map(merit).max().orElse(0);
        return Arrays.stream(files)
                .filter(file -> merit.applyAsInt(file) == most)
                .toArray();
    }

    private static int sharedTail(List<String> segments, String path) {
        int shared = 0;
        for (int end = path.length(); end > 0 && shared < segments.size(); shared++) {
            int start = path.lastIndexOf('/', end - 1) + 1;
            if (!path.substring(start, end).equals(segments.get(segments.size() - 1 - shared))) {
                break;
            }
            end = start - 1;
        }
        return shared;
    }
}
