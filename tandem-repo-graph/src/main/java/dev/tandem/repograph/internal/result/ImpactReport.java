package dev.tandem.repograph.internal.result;

import dev.tandem.repograph.AffectedFile;
import dev.tandem.repograph.Impact;
import dev.tandem.repograph.Results;
import dev.tandem.repograph.TreeState;
import dev.tandem.repograph.internal.text.Lazy;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Works each list out when it is first asked for: ranking tests and reading documents cost more than all the rest. */
public final class ImpactReport implements Impact {
    private final List<String> changedFiles;
    private final List<String> gaps;
    private final Function<Collection<String>, TreeState> stateOf;
    private final Lazy<Results<AffectedFile>> direct;
    private final Lazy<Results<AffectedFile>> indirect;
    private final Lazy<Results<AffectedFile>> configOrDocs;
    private final Lazy<Results<AffectedFile>> tests;

    /** The lists of an impact. */
    public enum Part {
        DIRECT,
        INDIRECT,
        CONFIG_OR_DOCS,
        TESTS
    }

    /** {@code stateOf} says what state an answer that names the paths describes. */
    public ImpactReport(
            List<String> changedFiles,
            List<String> gaps,
            Function<Part, Cut<AffectedFile>> lists,
            Function<Collection<String>, TreeState> stateOf) {
        this.changedFiles = changedFiles;
        this.gaps = gaps;
        this.stateOf = stateOf;
        Function<Part, Lazy<Results<AffectedFile>>> lazy = part -> new Lazy<>(() -> {
            Cut<AffectedFile> cut = lists.apply(part);
            return cut.at(stateOf.apply(named(changedFiles, cut.items().stream())), gaps);
        });
        direct = lazy.apply(Part.DIRECT);
        indirect = lazy.apply(Part.INDIRECT);
        configOrDocs = lazy.apply(Part.CONFIG_OR_DOCS);
        tests = lazy.apply(Part.TESTS);
    }

    private static List<String> named(List<String> changed, Stream<AffectedFile> affected) {
        return Stream.concat(changed.stream(), affected.map(AffectedFile::path)).toList();
    }

    @Override
    public List<String> changedFiles() {
        return changedFiles;
    }

    @Override
    public Results<AffectedFile> directlyAffected() {
        return direct.get();
    }

    @Override
    public Results<AffectedFile> importNeighbors() {
        return indirect.get();
    }

    @Override
    public Results<AffectedFile> configOrDocs() {
        return configOrDocs.get();
    }

    @Override
    public Results<AffectedFile> testTargets() {
        return tests.get();
    }

    @Override
    public List<String> gaps() {
        return gaps;
    }

    @Override
    public TreeState state() {
        return stateOf.apply(named(changedFiles, lists().stream().flatMap(list -> list.items().stream())));
    }

    private List<Results<AffectedFile>> lists() {
        return Stream.of(direct, indirect, configOrDocs, tests)
                .map(Supplier::get)
                .toList();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof ImpactReport report
                && changedFiles.equals(report.changedFiles)
                && lists().equals(report.lists());
    }

    @Override
    public int hashCode() {
        return changedFiles.hashCode();
    }

    @Override
    public String toString() {
        return changedFiles + " affect " + lists();
    }
}
