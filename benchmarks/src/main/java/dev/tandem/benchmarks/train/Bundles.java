package dev.tandem.benchmarks.train;

import dev.tandem.benchmarks.localization.Calibration;
import dev.tandem.benchmarks.localization.Case;
import dev.tandem.benchmarks.localization.Coverage;
import dev.tandem.benchmarks.localization.Quoted;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.repograph.ContextBundle;
import dev.tandem.repograph.TreeState;
import dev.tandem.repograph.internal.bundle.Budget;
import dev.tandem.repograph.internal.bundle.Bundler;
import dev.tandem.repograph.internal.bundle.Models;
import dev.tandem.repograph.internal.gaps.Gaps;
import dev.tandem.repograph.internal.rank.Corpus;
import dev.tandem.repograph.internal.scan.Scope;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;

/** Makes each case's bundle with weights that saw nothing of its owner's, and scores the text that a user would get. */
final class Bundles {
    private static final int LIMIT = 12;

    private record Past(String fingerprint, Optional<String> commit, boolean isStale) implements TreeState {}

    private final Function<Case, Models> models;
    private final Coverage tandem = new Coverage();
    private final Coverage chunks = new Coverage();
    private final Calibration calibration = new Calibration();

    Bundles(Function<Case, Models> models) {
        this.models = models;
    }

    void score(Case of, Corpus corpus, Workspace clone) {
        IntFunction<ContextBundle> bundle = budget -> Bundler.gather(
                corpus,
                models.apply(of),
                new Bundler.Request(of.task(), LIMIT, Scope.ALL, Budget.chars(budget), List.of(), List.of(), List.of()),
                new Gaps(clone, corpus.snapshot(), Scope.ALL),
                paths -> new Past(of.commit(), Optional.of(of.commit()), false));
        tandem.add(of, budget -> Quoted.in(bundle.apply(budget).toMarkdown()));
        chunks.add(of, new Bm25Chunks(corpus, of.task())::within);
        if (of.isRealIssue()) {
            bundle.apply(1).files().stream()
                    .findFirst()
                    .ifPresent(first ->
                            calibration.add(first.probability(), of.files().contains(first.path())));
        }
    }

    String report() {
        return "Changed lines that the Markdown quotes\n%s\nThe same for BM25 chunks\n%s\nThe first file's probability, on real issues\n%s"
                .formatted(tandem.table(), chunks.table(), calibration.table());
    }

    String plot() {
        return Plot.of(tandem, chunks);
    }
}
