package dev.tandem.benchmarks.train;

import dev.tandem.benchmarks.localization.Case;
import dev.tandem.repograph.internal.graph.Graph;
import dev.tandem.repograph.internal.history.History;
import dev.tandem.repograph.internal.history.Timeline;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.rank.Corpus;
import dev.tandem.repograph.internal.rank.RankingContext;
import dev.tandem.repograph.internal.rank.file.Candidates;
import dev.tandem.repograph.internal.rank.model.Order;
import dev.tandem.repograph.internal.rank.model.Table;
import dev.tandem.repograph.internal.rank.span.Piece;
import dev.tandem.repograph.internal.rank.span.PieceMatches;
import dev.tandem.repograph.internal.rank.span.RankedSpan;
import dev.tandem.repograph.internal.rank.span.SpanSignals;
import dev.tandem.repograph.internal.rank.test.TestCandidates;
import dev.tandem.repograph.internal.rank.test.TestReasons;
import dev.tandem.repograph.internal.rank.test.TestSignal;
import dev.tandem.repograph.internal.text.Lazy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Every choice that one case gives, measured by the product's own code. No sample holds on to the index. */
public final class Samples {
    private static final double[] NO_TASK = {};

    private Samples() {}

    public static List<Sample> measure(Case of, Graph graph, History history) {
        Snapshot snapshot = graph.snapshot();
        Corpus corpus = new Corpus(graph, new Lazy<>(() -> new Timeline(history, snapshot.paths())));
        Corpus bare = new Corpus(graph, new Lazy<>(() -> new Timeline(History.NONE, snapshot.paths())));
        RankingContext context = RankingContext.of(corpus, of.task());
        int[] changed = of.files().stream()
                .mapToInt(snapshot::file)
                .filter(file -> file != Sources.NO_FILE)
                .toArray();
        List<Sample> samples = new ArrayList<>();
        samples.add(files(Ranker.FILES, of, context));
        samples.add(files(Ranker.FILES_WITHOUT_HISTORY, of, RankingContext.of(bare, of.task())));
        Arrays.stream(changed).forEach(file -> samples.add(spans(of, context, file)));
        if (!of.tests().isEmpty()) {
            samples.add(tests(Ranker.TESTS, of, corpus, changed, NO_TASK));
            samples.add(tests(Ranker.TESTS_WITHOUT_HISTORY, of, bare, changed, NO_TASK));
            samples.add(tests(Ranker.TESTS_WITH_TASK, of, corpus, changed, context.textScores()));
        }
        return samples;
    }

    static Sample files(Ranker ranker, Case of, RankingContext context) {
        Candidates candidates = Candidates.measure(context, file -> true);
        List<String> paths = paths(context.corpus(), candidates.shortlist().files());
        double[] penalties = IntStream.range(0, candidates.signals().size())
                .mapToDouble(candidates.shortlist()::shortListPenalty)
                .toArray();
        return new Sample(ranker, of, candidates.signals(), rows(paths, of.files()), (scores, tally) -> {
            double[] sums = new double[scores.length];
            Arrays.setAll(sums, row -> scores[row] + penalties[row]);
            tally.add(of, pick(paths, Order.all(sums)), of.files());
        });
    }

    static Sample tests(Ranker ranker, Case of, Corpus corpus, int[] changed, double[] taskScores) {
        TestCandidates candidates = new TestCandidates(corpus, changed, taskScores, new int[0]);
        List<String> paths = paths(corpus, candidates.tests());
        Table<TestSignal> signals = candidates.signals();
        return new Sample(
                ranker,
                of,
                signals,
                rows(paths, of.tests()),
                (scores, tally) ->
                        tally.add(of, pick(paths, TestReasons.listed(signals, scores, row -> false)), of.tests()));
    }

    private static Sample spans(Case of, RankingContext context, int file) {
        String path = context.corpus().snapshot().path(file);
        PieceMatches reading = new PieceMatches(context, file);
        List<Piece> pieces = reading.pieces();
        BitSet right = new BitSet();
        for (int row = 0; row < pieces.size(); row++) {
            right.set(
                    row,
                    of.changes(path, pieces.get(row).first(), pieces.get(row).last()));
        }
        return new Sample(
                Ranker.SPANS,
                of,
                SpanSignals.measure(context, reading),
                right,
                (scores, tally) -> tally.add(
                        of,
                        RankedSpan.best(pieces, scores, 1).stream()
                                .anyMatch(span -> of.changes(path, span.first(), span.last()))));
    }

    private static List<String> paths(Corpus corpus, int[] files) {
        return Arrays.stream(files).mapToObj(corpus.snapshot()::path).toList();
    }

    private static List<String> pick(List<String> paths, int[] rows) {
        return Arrays.stream(rows).mapToObj(paths::get).toList();
    }

    private static BitSet rows(List<String> paths, List<String> wanted) {
        BitSet rows = new BitSet();
        wanted.stream().mapToInt(paths::indexOf).filter(row -> row >= 0).forEach(rows::set);
        return rows;
    }
}
