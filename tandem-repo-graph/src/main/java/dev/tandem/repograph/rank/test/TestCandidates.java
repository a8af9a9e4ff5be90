package dev.tandem.repograph.rank.test;

import dev.tandem.repograph.graph.TestNames;
import dev.tandem.repograph.history.Timeline;
import dev.tandem.repograph.index.PathNames;
import dev.tandem.repograph.index.Snapshot;
import dev.tandem.repograph.language.Link;
import dev.tandem.repograph.rank.Corpus;
import dev.tandem.repograph.rank.model.Order;
import dev.tandem.repograph.rank.model.Table;
import dev.tandem.repograph.scan.Role;
import dev.tandem.repograph.text.Terms;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The tests that may cover some changed files, each measured. */
public final class TestCandidates {
    /** How many tests each sort of lead may put forward. */
    private static final int PER_LEAD = 14;

    private static final double RECENT_HALF_LIFE = 300;

    private final Corpus corpus;
    private final Snapshot snapshot;
    private final int[] tests;
    private final Table<TestSignal> table;

    /**
     * Finds and measures the tests of one changed file.
     *
     * @param taskScores each file's text score for the task at hand; empty if there is none
     * @param known tests that are to be measured whatever the leads say
     */
    public TestCandidates(Corpus corpus, int[] changed, double[] taskScores, int[] known) {
        this.corpus = corpus;
        snapshot = corpus.snapshot();
        List<Leads> leads =
                Arrays.stream(changed).mapToObj(file -> new Leads(corpus, file)).toList();
        BitSet chosen = new BitSet();
        Arrays.stream(known).forEach(chosen::set);
        for (Leads each : leads) {
            for (double[] scores : List.of(
                    byName(each),
                    each.pathWords,
                    each.symbols,
                    each.name,
                    each.together,
                    each.togetherLately,
                    each.nearby)) {
                choose(scores, chosen);
            }
        }
        choose(taskScores, chosen);
        tests = chosen.stream().toArray();
        table = new Table<>(tests.length, TestSignal.values().length);
        table.fill(TestSignal.DISTANCE, row -> Double.MAX_VALUE);
        leads.forEach(this::measure);
        measureAlone(taskScores);
    }

    /** A name that is the changed file's and no more beats one that only holds it, and a near file beats a far one. */
    private double[] byName(Leads leads) {
        String path = snapshot.path(leads.changed);
        return IntStream.range(0, snapshot.size())
                .mapToDouble(file -> leads.nameWords[file] > 0.99
                                && snapshot.role(file).isTesting()
                                && TestNames.isNamedFor(snapshot.path(file), path)
                        ? 2 + leads.pathWords[file]
                        : leads.nameWords[file])
                .toArray();
    }

    private void choose(double[] scores, BitSet chosen) {
        Arrays.stream(Order.top(scores, PER_LEAD, file -> snapshot.role(file).isTesting() && snapshot.isCode(file)))
                .forEach(chosen::set);
        Arrays.stream(Order.top(scores, 1, file -> snapshot.role(file).isTesting()))
                .forEach(chosen::set);
    }

    public int[] tests() {
        return tests.clone();
    }

    public Table<TestSignal> signals() {
        return table;
    }

    private void measure(Leads leads) {
        String path = snapshot.path(leads.changed);
        Timeline timeline = corpus.timeline();
        long namesakes = Arrays.stream(tests)
                .filter(test -> TestNames.isNamedFor(snapshot.path(test), path))
                .count();
        for (int row = 0; row < tests.length; row++) {
            int test = tests[row];
            String testPath = snapshot.path(test);
            boolean named = TestNames.isNamedFor(testPath, path);
            table.raise(TestSignal.NAMED_FOR_IT, row, named ? 1 : 0);
            table.raise(TestSignal.NAMED_FOR_IT_ALONE, row, named ? 1.0 / namesakes : 0);
            table.raise(TestSignal.NAME_WORDS, row, leads.nameWords[test]);
            table.raise(TestSignal.NAME_COVERED, row, share(TestNames.subject(testPath), path));
            table.raise(TestSignal.PATH_WORDS_SHARE, row, share(PathNames.folder(testPath), path));
            table.raise(
                    TestSignal.FOLDER_NAMED_FOR_IT,
                    row,
                    share(PathNames.subject(path), PathNames.name(PathNames.folder(testPath))));
            table.raise(
                    TestSignal.SAME_FOLDER_NAME,
                    row,
                    share(PathNames.name(PathNames.folder(path)), PathNames.folder(testPath)));
            table.set(
                    TestSignal.DISTANCE,
                    row,
                    Math.min(table.get(TestSignal.DISTANCE, row), PathNames.distance(path, testPath)));
            table.raise(TestSignal.MENTIONS_NAME, row, StrictMath.log1p(leads.name[test]) / 3);
            table.raise(TestSignal.CHANGED_TOGETHER, row, StrictMath.log1p(leads.together[test]));
            table.raise(
                    TestSignal.CHANGES_ONLY_WITH_IT,
                    row,
                    leads.together[test] / (2 + timeline.commits(test).size()));
            table.raise(
                    TestSignal.OTHER_LANGUAGE,
                    row,
                    snapshot.language(test).equals(snapshot.language(leads.changed)) ? 0 : 1);
            imports(row, leads.changed);
        }
        raiseShares(TestSignal.PATH_WORDS, row -> leads.pathWords[tests[row]], 0);
        raiseShares(TestSignal.MENTIONS_SYMBOLS, row -> leads.symbols[tests[row]], 0.05);
        raiseShares(TestSignal.NAME_DENSITY, row -> density(leads.name, row), 0.02);
        raiseShares(TestSignal.SYMBOL_DENSITY, row -> density(leads.symbols, row), 0.001);
        raiseShares(TestSignal.CHANGED_NEARBY, row -> leads.nearby[tests[row]], 0.05);
        raiseShares(TestSignal.CHANGED_TOGETHER_SHARE, row -> leads.together[tests[row]], 0.5);
        raiseShares(TestSignal.CHANGED_TOGETHER_LATELY, row -> leads.togetherLately[tests[row]], 0.2);
    }

    private void imports(int row, int changed) {
        int[] imported = corpus.graph().imports(tests[row]).stream()
                .mapToInt(Link::targetFile)
                .distinct()
                .toArray();
        if (Arrays.stream(imported).anyMatch(file -> file == changed)) {
            table.set(TestSignal.IMPORTS_IT, row, true);
            table.set(TestSignal.FOCUS, row, 1.0 / imported.length);
        }
    }

    private double density(double[] counts, int row) {
        return counts[tests[row]]
                / Math.sqrt(1.0 + snapshot.document(tests[row]).bodyTerms());
    }

    /** Raises a signal to each value's share of the largest, which {@code doubt} holds down where all are small. */
    private void raiseShares(TestSignal signal, IntToDoubleFunction valueOfRow, double doubt) {
        double most = doubt
                + IntStream.range(0, tests.length).mapToDouble(valueOfRow).max().orElse(0);
        for (int row = 0; most > 0 && row < tests.length; row++) {
            table.raise(signal, row, valueOfRow.applyAsDouble(row) / most);
        }
    }

    private void measureAlone(double[] taskScores) {
        Timeline timeline = corpus.timeline();
        table.fillCentred(TestSignal.DISTANCE, row -> StrictMath.log1p(table.get(TestSignal.DISTANCE, row)));
        table.fillCentred(
                TestSignal.COMMITS,
                row -> StrictMath.log1p(timeline.commits(tests[row]).size()));
        table.fill(TestSignal.RECENT_COMMITS, row -> StrictMath.log1p(timeline.churn(tests[row], RECENT_HALF_LIFE)));
        table.fillCentred(
                TestSignal.SIZE,
                row -> StrictMath.log1p(snapshot.document(tests[row]).bodyTerms()));
        table.fill(TestSignal.NAMED_AS_TEST, row -> snapshot.role(tests[row]) == Role.TEST ? 1 : 0);
        table.fill(TestSignal.IS_NOT_CODE, row -> snapshot.isCode(tests[row]) ? 0 : 1);
        table.fillShares(TestSignal.TASK_TEXT, row -> taskScores.length == 0 ? 0 : taskScores[tests[row]]);
    }

    /** The share of the first text's words that the second has. */
    private static double share(String text, String other) {
        int[] words = Terms.words(text);
        int[] others = Terms.words(other);
        long shared = Arrays.stream(words)
                .filter(word -> Arrays.stream(others).anyMatch(each -> each == word))
                .count();
        return (double) shared / Math.max(1, words.length);
    }
}
