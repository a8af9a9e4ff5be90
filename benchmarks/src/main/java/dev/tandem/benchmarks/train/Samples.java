package dev.tandem.benchmarks.train;

import dev.tandem.benchmarks.localization.Case;
import dev.tandem.repograph.graph.Graph;
import dev.tandem.repograph.history.History;
import dev.tandem.repograph.history.Timeline;
import dev.tandem.repograph.index.Snapshot;
import dev.tandem.repograph.language.Sources;
import dev.tandem.repograph.rank.Corpus;
import dev.tandem.repograph.rank.Inquiry;
import dev.tandem.repograph.rank.file.Candidates;
import dev.tandem.repograph.rank.model.Table;
import dev.tandem.repograph.rank.span.Piece;
import dev.tandem.repograph.rank.span.Reading;
import dev.tandem.repograph.rank.span.SpanSignals;
import dev.tandem.repograph.rank.test.TestCandidates;
import dev.tandem.repograph.text.Lazy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Every choice that one case gives, measured by the product's own code. */
public record Samples(
        Sample files,
        Sample filesWithoutHistory,
        List<Sample> spans,
        List<Sample> tests,
        List<Sample> testsWithTask,
        List<Sample> testsWithoutHistory) {

    public static Samples measure(Case of, Graph graph, History history) {
        Snapshot snapshot = graph.snapshot();
        Corpus corpus = new Corpus(graph, new Lazy<>(() -> new Timeline(history, snapshot.paths())));
        Corpus bare = new Corpus(graph, new Lazy<>(() -> new Timeline(History.NONE, snapshot.paths())));
        Inquiry inquiry = new Inquiry(corpus, of.task());
        int[] changed = of.files().stream()
                .mapToInt(snapshot::file)
                .filter(file -> file != Sources.NO_FILE)
                .toArray();
        return new Samples(
                files(of, inquiry),
                files(of, new Inquiry(bare, of.task())),
                spans(of, inquiry, changed),
                tests(of, corpus, changed, new double[0]),
                tests(of, corpus, changed, inquiry.textScores()),
                tests(of, bare, changed, new double[0]));
    }

    private static Sample files(Case of, Inquiry inquiry) {
        Candidates candidates = Candidates.measure(inquiry, file -> true);
        return sample(
                of,
                inquiry.corpus(),
                candidates.signals(),
                candidates.shortlist().files(),
                of.files());
    }

    private static List<Sample> tests(Case of, Corpus corpus, int[] changed, double[] taskScores) {
        if (of.tests().isEmpty()) {
            return List.of();
        }
        TestCandidates candidates = new TestCandidates(corpus, changed, taskScores, new int[0]);
        return List.of(sample(of, corpus, candidates.signals(), candidates.tests(), of.tests()));
    }

    private static Sample sample(Case of, Corpus corpus, Table<?> signals, int[] files, List<String> wanted) {
        List<String> paths =
                Arrays.stream(files).mapToObj(corpus.snapshot()::path).toList();
        BitSet right = new BitSet();
        wanted.stream().mapToInt(paths::indexOf).filter(row -> row >= 0).forEach(right::set);
        return new Sample(of, signals, right, paths, List.of());
    }

    private static List<Sample> spans(Case of, Inquiry inquiry, int[] changed) {
        List<Sample> samples = new ArrayList<>();
        for (int file : changed) {
            String path = inquiry.corpus().snapshot().path(file);
            Reading reading = new Reading(inquiry, file);
            BitSet right = new BitSet();
            for (int row = 0; row < reading.pieces().size(); row++) {
                Piece piece = reading.pieces().get(row);
                right.set(row, of.changes(path, piece.first(), piece.last()));
            }
            samples.add(new Sample(of, SpanSignals.measure(inquiry, reading), right, List.of(path), reading.pieces()));
        }
        return samples;
    }
}
