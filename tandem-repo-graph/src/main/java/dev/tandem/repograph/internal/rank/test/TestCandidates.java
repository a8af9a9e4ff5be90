package dev.tandem.repograph.internal.rank.test;

import dev.tandem.repograph.internal.graph.Dependent;
import dev.tandem.repograph.internal.history.Timeline;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.rank.Corpus;
import dev.tandem.repograph.internal.rank.model.Table;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;

/** The tests that may cover some changed files, each measured. */
public final class TestCandidates {
    /** Added to the sum of a score over all tests, so that one faint score does not become a certainty. */
    private static final double SMOOTHING = 0.5;

    // The least that a chance and a sum count as, since the logarithm of zero would rule a test out.
    private static final double MIN_CHANCE = 0.01;
    private static final double MIN_SUM = 0.05;

    private static final int MAX_REACHED = 12;

    private final Corpus corpus;
    private final Snapshot snapshot;
    private final TestSuite suite;
    private final int[] changed;
    private final int[] tests;
    private final Table<TestSignal> table;

    /**
     * Finds and measures the tests.
     *
     * @param taskScores each file's text score for the task at hand; empty if there is none
     * @param reach what is known to depend on the change, strongest first
     */
    public TestCandidates(Corpus corpus, int[] changed, double[] taskScores, List<Dependent> reach) {
        this.corpus = corpus;
        this.changed = changed.clone();
        snapshot = corpus.snapshot();
        suite = TestSuite.of(corpus);
        List<TestSuite.Scores> perFile =
                Arrays.stream(changed).mapToObj(suite::from).toList();
        List<TestIndexScores> indexScores =
                perFile.stream().map(TestSuite.Scores::indexScores).toList();
        List<CoChangedTests> histories =
                perFile.stream().map(TestSuite.Scores::coChanged).toList();
        BitSet chosen = suite.choose(taskScores);
        reach.stream()
                .map(Dependent::file)
                .filter(suite.all::get)
                .limit(MAX_REACHED)
                .forEach(chosen::set);
        perFile.forEach(ofFile -> chosen.or(ofFile.chosen()));
        tests = chosen.stream().filter(suite::isRunnable).toArray();
        table = new Table<>(tests.length, TestSignal.values().length);
        measureNames(perFile);
        measureIndexScores(indexScores);
        measureHistory(histories);
        measureOverlap();
        measureReach(reach);
        table.fillShares(TestSignal.TASK_TEXT, row -> taskScores.length == 0 ? 0 : taskScores[tests[row]]);
    }

    public int[] tests() {
        return tests.clone();
    }

    public Table<TestSignal> signals() {
        return table;
    }

    private void measureNames(List<TestSuite.Scores> perFile) {
        List<NameSignals.Test> namings =
                Arrays.stream(tests).mapToObj(test -> suite.test(test).naming()).toList();
        perFile.forEach(ofFile -> NameSignals.measure(ofFile.subject(), namings, table));
        table.fill(
                TestSignal.NAMED_FOR_OTHER,
                row -> table.get(TestSignal.NAMED_FOR_IT, row) == 0
                                && suite.test(tests[row]).namedForSome()
                        ? 1
                        : 0);
        table.fillCentred(TestSignal.DISTANCE, row -> StrictMath.log1p(distance(tests[row])));
    }

    private int distance(int test) {
        return Arrays.stream(changed)
                .map(file -> RepoPaths.distance(snapshot.path(file), snapshot.path(test)))
                .min()
                .orElse(0);
    }

    private void measureIndexScores(List<TestIndexScores> indexScores) {
        for (TestIndexScores each : indexScores) {
            raiseShares(TestSignal.PATH_WORDS, each.pathWords);

            for (int row = 0; row < tests.length; row++) {
                boolean imports =
                        corpus.graph().imports(tests[row]).stream().anyMatch(link -> link.targetFile() == each.changed);
                table.raise(TestSignal.IMPORTS_IT, row, imports ? 1 : 0);
                table.raise(TestSignal.MENTIONS_IDENTIFIER, row, each.withIdentifier.get(tests[row]) ? 1 : 0);
            }
        }
        fillSums(TestSignal.VOCABULARY, indexScores, each -> each.vocabulary);
        fillSums(TestSignal.VOCABULARY_DENSITY, indexScores, each -> each.vocabularyDensity);
        fillChances(TestSignal.VOCABULARY_CHANCE, indexScores, each -> each.vocabulary, TestCandidates::logChance);
        fillChances(
                TestSignal.NAMED_FOR_USER_CHANCE, indexScores, each -> each.namedForUser, TestCandidates::logChance);
    }

    private void measureHistory(List<CoChangedTests> histories) {
        Timeline timeline = corpus.timeline();
        fillSums(TestSignal.CHANGED_TOGETHER, histories, each -> each.together);
        fillChances(TestSignal.CHANGED_TOGETHER_CHANCE, histories, each -> each.together, Math::sqrt);
        fillChances(TestSignal.CHANGED_NEARBY_CHANCE, histories, each -> each.nearby, TestCandidates::logChance);
        fillChances(TestSignal.CHANGED_LATELY_CHANCE, histories, each -> each.lately, Math::sqrt);
        fillChances(TestSignal.FOLDER_CHANGED_CHANCE, histories, each -> each.folder, TestCandidates::logChance);
        table.fill(
                TestSignal.COMMITS,
                row -> StrictMath.log1p(suite.test(tests[row]).commits() / MIN_SUM));
        table.fill(TestSignal.IDLENESS, row -> StrictMath.log1p(timeline.idleness(tests[row])));
        table.fill(TestSignal.AGE, row -> StrictMath.log1p(timeline.age(tests[row])));
    }

    private void measureReach(List<Dependent> reach) {
        for (Dependent each : reach) {
            int row = Arrays.binarySearch(tests, each.file());
            if (row >= 0 && each.isByUse()) {
                table.raise(TestSignal.USES_CHANGED, row, 1.0 / each.chain().size());
                table.raise(TestSignal.REACH_STRENGTH, row, each.strength());
            }
        }
    }

    private void measureOverlap() {
        double[] together = table.shares(TestSignal.CHANGED_TOGETHER);
        double[] named = table.shares(TestSignal.NAMED_FOR_IT);
        double[] vocabulary = table.shares(TestSignal.VOCABULARY_CHANCE);
        table.fill(TestSignal.OVERLAP, row -> together[row] * (named[row] + vocabulary[row]));
    }

    /** Raises a signal to each test's share of the largest score. */
    private void raiseShares(TestSignal signal, double[] scores) {
        double most = MIN_SUM
                + Arrays.stream(tests).mapToDouble(test -> scores[test]).max().orElse(0);
        for (int row = 0; row < tests.length; row++) {
            table.raise(signal, row, scores[tests[row]] / most);
        }
    }

    /** Zero for a test that has no score for any changed file. */
    private <T> void fillSums(TestSignal signal, List<T> perFile, Function<T, double[]> score) {
        table.fill(
                signal,
                row -> StrictMath.log1p(perFile.stream()
                                .mapToDouble(each -> score.apply(each)[tests[row]])
                                .sum()
                        / MIN_SUM));
    }

    private <T> void fillChances(
            TestSignal signal, List<T> perFile, Function<T, double[]> score, DoubleUnaryOperator scale) {
        for (T each : perFile) {
            double[] scores = score.apply(each);
            double sum = SMOOTHING
                    + Arrays.stream(tests).mapToDouble(test -> scores[test]).sum();
            for (int row = 0; row < tests.length; row++) {
                table.add(signal, row, scores[tests[row]] / sum / perFile.size());
            }
        }
        table.fill(signal, row -> scale.applyAsDouble(table.get(signal, row)));
    }

    private static double logChance(double chance) {
        return StrictMath.log1p(chance / MIN_CHANCE);
    }
}
