package dev.tandem.repograph.internal.rank.test;

import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.rank.Corpus;
import dev.tandem.repograph.internal.text.IntList;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;

/** Which tests have changed together with one changed file. Each array is by file. */
final class CoChangedTests {
    /** A commit's weight, relative to the file's next newer commit that changed a test. */
    private static final double DECAY = 0.75;

    /** The total weight of the files beside the changed one, relative to the file that mentions it most. */
    private static final double SIBLINGS = 0.5;

    final double[] together;
    final double[] lately;

    /** The same for a test's whole folder, where the next test for the file is likely to be too. */
    final double[] folder;

    /** The same for the files that mention it or lie beside it. This helps with a file that seldom changes. */
    final double[] nearby;

    private final Corpus corpus;
    private final Snapshot snapshot;
    private final BitSet tests;

    /** The tests that a commit changed, and how many source files. */
    private record Parts(IntList tests, int sources) {
        static Parts of(Corpus corpus, BitSet allTests, int commit) {
            IntList tests = new IntList();
            int sources = 0;
            for (int file : corpus.timeline().files(commit)) {
                if (allTests.get(file)) {
                    tests.add(file);
                } else if (corpus.isSource(file)) {
                    sources++;
                }
            }
            return new Parts(tests, sources);
        }

        /** How far the commit ties one of its tests to one of its source files. */
        double tie() {
            return 1 / Math.sqrt(tests.size()) / Math.max(1, sources);
        }
    }

    CoChangedTests(Corpus corpus, BitSet tests, TestIndexScores indexScores) {
        this.corpus = corpus;
        this.tests = tests;
        snapshot = corpus.snapshot();
        together = new double[snapshot.size()];
        lately = new double[snapshot.size()];
        folder = new double[snapshot.size()];
        nearby = new double[snapshot.size()];
        follow(indexScores.changed);
        indexScores.users.forEach(this::addNearby);
        int[] siblings = Arrays.stream(
                        snapshot.paths().directlyIn(RepoPaths.parent(snapshot.path(indexScores.changed))))
                .filter(file -> file != indexScores.changed && corpus.isSource(file))
                .toArray();
        Arrays.stream(siblings).forEach(file -> addNearby(file, SIBLINGS / siblings.length));
    }

    private void follow(int changed) {
        double freshness = 1;
        Map<String, Double> folders = new TreeMap<>();
        for (int commit : corpus.timeline().commits(changed).toArray()) {
            Parts parts = Parts.of(corpus, tests, commit);
            for (int test : parts.tests().toArray()) {
                together[test] += parts.tie();
                lately[test] += parts.tie() * freshness;
                folders.merge(RepoPaths.parent(snapshot.path(test)), parts.tie(), Double::sum);
            }
            freshness *= parts.tests().size() > 0 ? DECAY : 1;
        }
        folders.forEach((path, weight) -> {
            int[] beside = Arrays.stream(snapshot.paths().directlyIn(path))
                    .filter(tests::get)
                    .toArray();
            Arrays.stream(beside).forEach(test -> folder[test] = weight / Math.sqrt(beside.length));
        });
    }

    private void addNearby(int file, double weight) {
        int[] commits = corpus.timeline().commits(file).toArray();
        for (int commit : commits) {
            Parts parts = Parts.of(corpus, tests, commit);
            for (int test : parts.tests().toArray()) {
                nearby[test] += weight * parts.tie() / Math.sqrt(commits.length);
            }
        }
    }

    /** How often a test has changed with any source. A commit is shared among its tests. */
    static double commits(Corpus corpus, BitSet tests, int test) {
        double sum = 0;
        for (int commit : corpus.timeline().commits(test).toArray()) {
            Parts parts = Parts.of(corpus, tests, commit);
            sum += parts.sources() > 0 ? 1.0 / Math.max(1, parts.tests().size()) : 0;
        }
        return sum;
    }
}
