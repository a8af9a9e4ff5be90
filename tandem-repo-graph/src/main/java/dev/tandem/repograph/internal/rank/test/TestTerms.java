package dev.tandem.repograph.internal.rank.test;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tandem.repograph.internal.rank.Corpus;
import dev.tandem.repograph.internal.text.IntList;
import java.util.Arrays;
import java.util.BitSet;

/** Which tests have each term. Most changed files share their commonest terms, so the answers are kept. Safe for many threads. */
final class TestTerms {
    private static final double MEAN_TEST_TERMS = 1500;

    /** Each takes 8 bytes. */
    private static final long MAX_KEPT_HOLDERS =
            Math.min(2 << 20, Runtime.getRuntime().maxMemory() / 64 / 8);

    /**
     * The tests that have one term, and how often each has it. Its arrays are not to be changed.
     *
     * @param inSource how often the source files have it
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Holders(int[] tests, int[] counts, int inSource, double rarity) {}

    private final Corpus corpus;
    private final BitSet tests;
    private final int testCount;
    private final double[] scales;
    private final Cache<Integer, Holders> byTerm = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(MAX_KEPT_HOLDERS)
            .weigher((Integer term, Holders holders) -> 20 + holders.tests().length)
            .build();

    TestTerms(Corpus corpus, BitSet tests) {
        this.corpus = corpus;
        this.tests = tests;
        testCount = tests.cardinality();
        scales = new double[corpus.snapshot().size()];
        Arrays.setAll(
                scales, file -> Corpus.scale(corpus.snapshot().document(file).bodyTerms(), MEAN_TEST_TERMS));
    }

    Holders of(int term) {
        return byTerm.get(term, this::find);
    }

    private Holders find(int term) {
        IntList holders = new IntList();
        IntList counts = new IntList();
        int[] inSource = {0};
        corpus.snapshot().postings(term, (file, bodyCount, nameCount) -> {
            if (tests.get(file)) {
                holders.add(file);
                counts.add(bodyCount);
            } else if (corpus.isSource(file)) {
                inSource[0] += bodyCount;
            }
        });
        return new Holders(holders.toArray(), counts.toArray(), inSource[0], Corpus.rarity(holders.size(), testCount));
    }

    /** What a count in this test is multiplied by, for the test's length. */
    double scale(int test) {
        return scales[test];
    }
}
