package dev.tandem.repograph.internal.impact;

import dev.tandem.repograph.internal.graph.DependentsWalk;
import dev.tandem.repograph.internal.history.FileChange;
import dev.tandem.repograph.internal.history.LineRange;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.rank.Corpus;
import dev.tandem.repograph.internal.rank.span.Piece;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Changed files and lines, turned into changed symbols. What was deleted has no edges any more, so its users are found
 * in a second state of the repository, in which the old contents are put back.
 */
public final class Change {
    private final Corpus now;
    private final Snapshot snapshot;

    /** For each path its changed lines, or none for all of it. */
    private final Map<String, List<LineRange>> lines = new TreeMap<>();

    public Change(Corpus now, List<FileChange> changes) {
        this.now = now;
        snapshot = now.snapshot();
        for (FileChange change : changes) {
            int[] below = snapshot.filesUnder(change.path().isEmpty() ? "" : change.path() + "/");
            Arrays.stream(below).forEach(file -> lines.put(snapshot.path(file), List.of()));
            if (below.length == 0 && !change.path().isEmpty()) {
                lines.merge(change.path(), change.lines(), Change::union);
            }
        }
    }

    private static List<LineRange> union(List<LineRange> one, List<LineRange> other) {
        List<LineRange> both = new ArrayList<>(one);
        both.addAll(other);
        return one.isEmpty() || other.isEmpty() ? List.of() : both;
    }

    /** Sorted. */
    List<String> paths() {
        return List.copyOf(lines.keySet());
    }

    /** What a change took away, as seeds in the state in which the changed files have their old contents. */
    record Removed(Corpus past, List<DependentsWalk.Seed> seeds) {
        /** The members that types outside the tests have lost, in files that are still there. */
        Stream<Definition> members() {
            Snapshot then = past.snapshot();
            return seeds.stream()
                    .filter(seed -> !seed.whole()
                            && then.isCode(seed.file())
                            && !then.role(seed.file()).isTesting())
                    .flatMap(seed -> seed.definitions().stream().mapToObj(index -> then.definition(seed.file(), index)))
                    .filter(definition -> !definition.owner().isEmpty());
        }
    }

    /**
     * What the change took away, if anything.
     *
     * @param remembered the changed files whose old contents are known
     * @param past the state in which they have those contents
     */
    Optional<Removed> removed(Set<String> remembered, Corpus past) {
        List<DependentsWalk.Seed> lost = remembered.stream()
                .sorted()
                .flatMap(path -> lost(past.snapshot(), path).stream())
                .toList();
        return lost.isEmpty() ? Optional.empty() : Optional.of(new Removed(past, lost));
    }

    /** What the change may affect: by what it took away, and then by what is there now. */
    List<ImpactAnalysis> analyses(Optional<Removed> removed) {
        ImpactAnalysis present = new ImpactAnalysis(now, seeds());
        return removed.map(lost -> List.of(new ImpactAnalysis(lost.past(), lost.seeds()), present))
                .orElse(List.of(present));
    }

    /** The changed symbols that are there now. */
    public List<DependentsWalk.Seed> seeds() {
        return lines.entrySet().stream()
                .flatMap(each -> seed(snapshot.file(each.getKey()), each.getValue()).stream())
                .toList();
    }

    private Optional<DependentsWalk.Seed> seed(int file, List<LineRange> ranges) {
        if (file == Sources.NO_FILE) {
            return Optional.empty();
        }
        List<Definition> definitions = snapshot.symbols(file);
        BitSet changed = new BitSet();
        for (LineRange range : ranges) {
            changed.or(innermost(definitions, range));
        }
        boolean whole = changed.isEmpty();
        changed.set(0, whole ? definitions.size() : 0);
        return Optional.of(new DependentsWalk.Seed(file, changed, whole));
    }

    /** The definitions on the lines, less each that merely encloses the one which holds them all. */
    private static BitSet innermost(List<Definition> definitions, LineRange range) {
        BitSet touched = new BitSet();
        for (int index = 0; index < definitions.size(); index++) {
            Definition definition = definitions.get(index);
            if (range.overlaps(definition.startLine(), definition.endLine())) {
                touched.set(index);
                int parent = definition.parent();
                if (parent >= 0
                        && !range.overlaps(
                                definitions.get(parent).startLine(),
                                definitions.get(parent).line())
                        && !Piece.isFunction(definitions.get(parent))) {
                    touched.clear(parent);
                }
            }
        }
        return touched;
    }

    /** What the file defined then and does not now. */
    private Optional<DependentsWalk.Seed> lost(Snapshot past, String path) {
        int then = past.file(path);
        int file = snapshot.file(path);
        if (then == Sources.NO_FILE) {
            return Optional.empty();
        }
        Set<String> remaining = file == Sources.NO_FILE
                ? Set.of()
                : snapshot.symbols(file).stream().map(Change::identity).collect(Collectors.toSet());
        List<Definition> definitions = past.symbols(then);
        BitSet lost = new BitSet();
        for (int index = 0; index < definitions.size(); index++) {
            lost.set(index, !remaining.contains(identity(definitions.get(index))));
        }
        return Optional.of(new DependentsWalk.Seed(then, lost, file == Sources.NO_FILE))
                .filter(seed -> seed.whole() || !lost.isEmpty());
    }

    private static String identity(Definition definition) {
        return definition.qualifiedName() + " " + definition.signature();
    }
}
