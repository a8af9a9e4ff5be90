package dev.tandem.repograph.rank.test;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tandem.repograph.graph.TestNames;
import dev.tandem.repograph.index.Snapshot;
import dev.tandem.repograph.rank.Corpus;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What is known of one corpus's tests whatever the task, each part worked out once. Safe for many threads. */
final class Suite {
    private static final long MAX_TRAIL_BYTES = 16L << 20;
    private static final int ARRAYS_IN_TRAIL = 8;

    /** All that leads from one changed file to tests. */
    record Trail(Leads leads, Company company, Naming.Subject subject) {}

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
    private final Cache<Integer, Trail> trails;

    private Suite(Corpus corpus) {
        this.corpus = corpus;
        snapshot = corpus.snapshot();
        for (int file = 0; file < snapshot.size(); file++) {
            if (snapshot.role(file).isTesting()) {
                all.set(file);
            }
        }
        trails = Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(MAX_TRAIL_BYTES)
                .weigher((Integer file, Trail trail) -> ARRAYS_IN_TRAIL * Double.BYTES * snapshot.size())
                .build();
    }

    static Suite of(Corpus corpus) {
        return corpus.derived(Suite.class, Suite::new);
    }

    Trail from(int changed) {
        return trails.get(changed, file -> {
            Leads leads = new Leads(corpus, all, file);
            return new Trail(leads, new Company(corpus, all, leads), Naming.Subject.of(snapshot, file));
        });
    }

    Test test(int test) {
        return tests.computeIfAbsent(
                test,
                file -> new Test(
                        Naming.Test.of(snapshot.path(file)),
                        TestNames.subjects(snapshot, file).length > 0,
                        Company.commits(corpus, all, file)));
    }

    boolean isRunnable(int test) {
        return runnable.computeIfAbsent(test, file -> TestNames.isRunnable(snapshot, file));
    }
}
