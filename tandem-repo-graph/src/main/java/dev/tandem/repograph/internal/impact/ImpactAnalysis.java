package dev.tandem.repograph.internal.impact;

import dev.tandem.repograph.AffectedFile;
import dev.tandem.repograph.internal.graph.Dependent;
import dev.tandem.repograph.internal.graph.DependentsWalk;
import dev.tandem.repograph.internal.rank.Corpus;
import dev.tandem.repograph.internal.rank.test.TestRanking;
import dev.tandem.repograph.internal.result.ChainedFile;
import dev.tandem.repograph.internal.result.ImpactReport.Part;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** All that a change may affect in one state of a repository. */
final class ImpactAnalysis {
    private final Corpus corpus;
    private final List<DependentsWalk.Seed> seeds;
    private final DependentsWalk walk;
    private final List<Dependent> reached;

    ImpactAnalysis(Corpus corpus, List<DependentsWalk.Seed> seeds) {
        this.corpus = corpus;
        this.seeds = seeds;
        walk = DependentsWalk.quick(corpus.graph(), seeds);
        reached = walk.reached();
    }

    /** Best first. A file may come again, for a weaker reason. */
    Stream<AffectedFile> list(Part part) {
        return switch (part) {
            case DIRECT -> testsLast(reached.stream().filter(this::isDirect));
            case INDIRECT ->
                testsLast(Stream.concat(
                        walk.importers().stream(), reached.stream().filter(dependent -> !isDirect(dependent))));
            case CONFIG_OR_DOCS -> NonCodeMentions.of(corpus.snapshot(), seeds);
            case TESTS -> tests();
        };
    }

    /** The ranked tests, and then every other that can reach the changed symbols. */
    private Stream<AffectedFile> tests() {
        int[] changed = seeds.stream().mapToInt(DependentsWalk.Seed::file).toArray();
        List<DependentsWalk.Seed> byLines =
                seeds.stream().filter(seed -> !seed.whole()).toList();
        List<Dependent> far = DependentsWalk.thorough(corpus.graph(), byLines).reached();
        return new TestRanking(corpus, changed, reached, far).forChange(seeds);
    }

    private boolean isDirect(Dependent dependent) {
        return dependent.chain().size() == 1;
    }

    private Stream<AffectedFile> testsLast(Stream<Dependent> dependents) {
        return dependents
                .sorted(Comparator.comparing(
                        dependent -> corpus.snapshot().role(dependent.file()).isTesting()))
                .map(dependent -> new ChainedFile(List.copyOf(dependent.chain())));
    }
}
