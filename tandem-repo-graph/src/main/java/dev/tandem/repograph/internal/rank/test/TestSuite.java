package dev.tandem.repograph.internal.rank.test;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tandem.repograph.internal.graph.TestNames;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.rank.Corpus;
import dev.tandem.repograph.internal.rank.model.Order;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What is known of one corpus's tests whatever the task, each part worked out once. Safe for many threads. */
final class TestSuite {
    /** Each takes 64 bytes for every file of the repository. */
    private static final int MAX_CACHED_FILES = 48;

    /** How many candidates each kind of score may contribute. */
    private static final int PER_SCORE = 14;

    /** How many of those may be data, such as expected output, rather than code. */
    private static final int DATA_PER_SCORE = 2;

    /** The scores of the tests for one changed file, and the candidates that they select. */
    record Scores(TestIndexScores indexScores, CoChangedTests coChanged, NameSignals.Subject subject, BitSet chosen) {}

    /**
     * One test by itself.
     *
     * @param namedForSome whether it is named after some file of code
     * @param commits how often it has changed with any source
     */
    record Test(NameSignals.Test naming, boolean namedForSome, double commits) {}

    /** Every file among the tests. Not to be changed. */
    final BitSet all = new BitSet();

    private final Corpus corpus;
    private final Snapshot snapshot;
    private final TestTerms terms;
    private final Map<Integer, Boolean> runnable = new ConcurrentHashMap<>();
    private final Map<Integer, Test> tests = new ConcurrentHashMap<>();
    private final Cache<Integer, Scores> perFile = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(MAX_CACHED_FILES)
            .build();

    private TestSuite(Corpus corpus) {
        this.corpus = corpus;
        snapshot = corpus.snapshot();
        for (int file = 0; file < snapshot.size(); file++) {
            if (snapshot.role(file).isTesting()) {
                all.set(file);
            }
        }
        terms = new TestTerms(corpus, all);
    }

    static TestSuite of(Corpus corpus) {
        return corpus.derived(TestSuite.class, TestSuite::new);
    }

    Scores from(int changed) {
        return perFile.get(changed, file -> {
            TestIndexScores indexScores = new TestIndexScores(corpus, terms, file);
            CoChangedTests coChanged = new CoChangedTests(corpus, all, indexScores);
            BitSet chosen = choose(
                    byName(indexScores), indexScores.pathWords, indexScores.vocabulary, indexScores.namedForUser);
            chosen.or(choose(coChanged.together, coChanged.lately, coChanged.folder, coChanged.nearby));
            return new Scores(indexScores, coChanged, NameSignals.Subject.of(snapshot, file), chosen);
        });
    }

    /** Of the tests that are named for the file, those whose paths are most like its own come first. */
    private double[] byName(TestIndexScores indexScores) {
        double[] scores = new double[snapshot.size()];
        Arrays.stream(TestNames.tests(snapshot, indexScores.changed))
                .forEach(test -> scores[test] = 1 + indexScores.pathWords[test]);
        return scores;
    }

    /** The best tests by each kind of score. */
    BitSet choose(double[]... indexScores) {
        BitSet chosen = new BitSet();
        for (double[] scores : indexScores) {
            Arrays.stream(Order.top(
                            scores, PER_SCORE, file -> all.get(file) && snapshot.isCode(file) && isRunnable(file)))
                    .forEach(chosen::set);
            Arrays.stream(Order.top(scores, DATA_PER_SCORE, all::get)).forEach(chosen::set);
        }
        return chosen;
    }

    Test test(int test) {
        return tests.computeIfAbsent(
                test,
                file -> new Test(
                        NameSignals.Test.of(snapshot.path(file)),
                        TestNames.subjects(snapshot, file).length > 0,
                        CoChangedTests.commits(corpus, all, file)));
    }

    boolean isRunnable(int test) {
        return runnable.computeIfAbsent(test, file -> TestNames.isRunnable(snapshot, file));
    }
}
