package dev.tandem.benchmarks.train;

import dev.tandem.benchmarks.localization.Case;
import dev.tandem.repograph.internal.graph.Dependent;
import dev.tandem.repograph.internal.graph.DependentsWalk;
import dev.tandem.repograph.internal.history.FileChange;
import dev.tandem.repograph.internal.history.History;
import dev.tandem.repograph.internal.history.LineRange;
import dev.tandem.repograph.internal.history.Timeline;
import dev.tandem.repograph.internal.impact.Change;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.rank.Corpus;
import dev.tandem.repograph.internal.rank.RankingContext;
import dev.tandem.repograph.internal.rank.file.Candidates;
import dev.tandem.repograph.internal.rank.file.ConfidenceSignal;
import dev.tandem.repograph.internal.rank.model.Model;
import dev.tandem.repograph.internal.rank.model.Order;
import dev.tandem.repograph.internal.rank.model.Table;
import dev.tandem.repograph.internal.rank.span.Block;
import dev.tandem.repograph.internal.rank.span.BlockSignals;
import dev.tandem.repograph.internal.rank.span.Piece;
import dev.tandem.repograph.internal.rank.span.PieceMatches;
import dev.tandem.repograph.internal.rank.span.SpanSignals;
import dev.tandem.repograph.internal.rank.task.Zone;
import dev.tandem.repograph.internal.rank.test.TestCandidates;
import dev.tandem.repograph.internal.rank.test.TestRanking;
import dev.tandem.repograph.internal.rank.test.TestReasons;
import dev.tandem.repograph.internal.rank.test.TestSignal;
import dev.tandem.repograph.internal.text.Lazy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Every choice that one case gives, measured by the product's own code. No sample holds on to the index. */
public final class Samples {
    private static final double[] NO_TASK = {};
    private static final int CALIBRATED_FILES = 3;

    private Samples() {}

    public static List<Sample> measure(Case of, Corpus corpus) {
        Snapshot snapshot = corpus.snapshot();
        Corpus bare = new Corpus(corpus.graph(), new Lazy<>(() -> new Timeline(History.NONE, snapshot.paths())));
        RankingContext context = RankingContext.of(corpus, of.task());
        int[] changed = of.files().stream()
                .mapToInt(snapshot::file)
                .filter(file -> file != Sources.NO_FILE)
                .toArray();
        List<Sample> samples = new ArrayList<>();
        samples.add(files(Ranker.FILES, of, context));
        samples.add(files(Ranker.FILES_WITHOUT_HISTORY, of, RankingContext.of(bare, of.task())));
        Arrays.stream(changed).forEach(file -> samples.addAll(spansAndBlocks(of, context, file)));
        if (!of.tests().isEmpty()) {
            samples.add(tests(Ranker.TESTS, of, corpus, changed, NO_TASK, List.of()));
            samples.add(tests(Ranker.TESTS_WITHOUT_HISTORY, of, bare, changed, NO_TASK, List.of()));
            samples.add(tests(Ranker.TESTS_WITH_TASK, of, corpus, changed, context.textScores(), List.of()));
            samples.add(testsByLines(of, corpus, changed));
        }
        return samples;
    }

    /** For each of the first files under a model: whether it is changed, given its share of the scores. */
    static Stream<Sample> confidence(Sample files, Model model) {
        double[] scores = model.scores(files.signals());
        double[] shares = Model.chances(scores);
        return Arrays.stream(Order.all(scores)).limit(CALIBRATED_FILES).mapToObj(row -> {
            BitSet right = new BitSet();
            right.set(files.right().get(row) ? 0 : 1);
            return first(Ranker.CONFIDENCE, files.of(), ConfidenceSignal.measure(shares[row]), right);
        });
    }

    private static Sample testsByLines(Case of, Corpus corpus, int[] changed) {
        List<DependentsWalk.Seed> seeds = new Change(
                        corpus,
                        of.changes().stream()
                                .map(each ->
                                        new FileChange(each.file(), List.of(new LineRange(each.first(), each.last()))))
                                .toList())
                .seeds();
        return tests(
                Ranker.TESTS_BY_LINES,
                of,
                corpus,
                changed,
                TestRanking.scoresFor(corpus, seeds),
                DependentsWalk.quick(corpus.graph(), seeds).reached());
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

    static Sample tests(
            Ranker ranker, Case of, Corpus corpus, int[] changed, double[] taskScores, List<Dependent> reach) {
        TestCandidates candidates = new TestCandidates(corpus, changed, taskScores, reach);
        int[] tests = candidates.tests();
        Set<Integer> reached = reach.stream().map(Dependent::file).collect(Collectors.toSet());
        List<String> paths = paths(corpus, tests);
        Table<TestSignal> signals = candidates.signals();
        return new Sample(
                ranker,
                of,
                signals,
                rows(paths, of.tests()),
                (scores, tally) -> tally.add(
                        of,
                        pick(paths, TestReasons.listed(signals, scores, row -> reached.contains(tests[row]))),
                        of.tests()));
    }

    private static List<Sample> spansAndBlocks(Case of, RankingContext context, int file) {
        String path = context.corpus().snapshot().path(file);
        PieceMatches reading = new PieceMatches(context, file);
        List<Sample> samples = new ArrayList<>();
        BitSet changedPieces = new BitSet();
        for (int piece = 0; piece < reading.pieces().size(); piece++) {
            Piece lines = reading.pieces().get(piece);
            // Its blocks take in the blank line after it.
            if (of.changes(path, lines.first(), lines.last() + 1)) {
                BlockSignals measured = new BlockSignals(context, context.weights(Zone.TITLE), reading, piece);
                List<Block> blocks = measured.blocks();
                BitSet right = new BitSet();
                IntStream.range(0, blocks.size())
                        .filter(row -> of.changes(
                                path, blocks.get(row).first(), blocks.get(row).last()))
                        .forEach(right::set);
                changedPieces.set(piece, !right.isEmpty());
                if (!right.isEmpty() && right.cardinality() < blocks.size()) {
                    samples.add(first(Ranker.BLOCKS, of, measured.table(), right));
                }
            }
        }
        samples.add(first(Ranker.SPANS, of, SpanSignals.measure(context, reading), changedPieces));
        return samples;
    }

    /** A choice that is judged by its first candidate alone. */
    private static Sample first(Ranker ranker, Case of, Table<?> signals, BitSet right) {
        return new Sample(
                ranker,
                of,
                signals,
                right,
                (scores, tally) -> tally.add(of, scores.length > 0 && right.get(Order.all(scores)[0])));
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
