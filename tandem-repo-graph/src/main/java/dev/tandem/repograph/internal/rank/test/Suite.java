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
final class Suite {
    /** Each takes 64 bytes for every file of the repository. */
    private static final int MAX_TRAILS = 48;

    /** How many tests each sort of lead may put forward. */
    private static final int PER_LEAD = 14;

    /** How many of those may be data, such as expected output, rather than code. */
    private static final int DATA_PER_LEAD = 2;

    /** All that leads from one changed file to tests, and the tests that it puts forward. */
    record Trail(TestIndexScores leads, CoChangedTests company, Naming.Subject subject, BitSet chosen) {}

    /**
     * One test by itself.
     *
     * @param namedForSome whether it is named after some file of code
     * @param commits how often it has changed with any source
     */
    record Test(Naming.Test naming, boolean namedForSome, double commits) {}

    /** Every file among the tests. Not to be changed. */
    final BitSet all = new BitSet();

    private final Corpus corpus;
    private final Snapshot snapshot;
    private final Map<Integer, Boolean> runnable = new ConcurrentHashMap<>();
    private final Map<Integer, Test> tests = new ConcurrentHashMap<>();
    private final Cache<Integer, Trail> trails = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(MAX_TRAILS)
            .build();

    private Suite(Corpus corpus) {
        this.corpus = corpus;
        snapshot = corpus.snapshot();
        for (int file = 0; file < snapshot.size(); file++) {
            if (snapshot.role(file).isTesting()) {
                all.set(file);
            }
        }
    }

    static Suite of(Corpus corpus) {
        return corpus.derived(Suite.class, Suite::new);
    }

    Trail from(int changed) {
        return trails.get(changed, file -> {
            TestIndexScores leads = new TestIndexScores(corpus, all, file);
            CoChangedTests company = new CoChangedTests(corpus, all, leads);
            BitSet chosen = choose(byName(leads), leads.pathWords, leads.vocabulary, leads.namedForUser);
            chosen.or(choose(company.together, company.lately, company.folder, company.nearby));
            return new Trail(leads, company, Naming.Subject.of(snapshot, file), chosen);
        });
    }

    /** Of the tests that are named for the file, those whose paths are most like its own come first. */
    private double[] byName(TestIndexScores leads) {
        double[] scores = new double[snapshot.size()];
        Arrays.stream(TestNames.tests(snapshot, leads.changed))
                .forEach(test -> scores[test] = 1 + leads.pathWords[test]);
        return scores;
    }

    /** The best tests by each lead. */
    BitSet choose(double[]... leads) {
        BitSet chosen = new BitSet();
        for (double[] scores : leads) {
            Arrays.stream(Order.top(
                            scores, PER_LEAD, file -> all.get(file) && snapshot.isCode(file) && isRunnable(file)))
                    .forEach(chosen::set);
            Arrays.stream(Order.top(scores, DATA_PER_LEAD, all::get)).forEach(chosen::set);
        }
        return chosen;
    }

    Test test(int test) {
        return tests.computeIfAbsent(
                test,
                file -> new Test(
                        Naming.Test.of(snapshot.path(file)),
                        TestNames.subjects(snapshot, file).length > 0,
                        CoChangedTests.commits(corpus, all, file)));
    }

    boolean isRunnable(int test) {
        return runnable.computeIfAbsent(test, file -> TestNames.isRunnable(snapshot, file));
    }
}
