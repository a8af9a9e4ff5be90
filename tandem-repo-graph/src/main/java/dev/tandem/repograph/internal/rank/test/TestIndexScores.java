package dev.tandem.repograph.internal.rank.test;

import dev.tandem.repograph.internal.graph.TestNames;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.rank.Corpus;
import dev.tandem.repograph.internal.rank.model.Order;
import dev.tandem.repograph.internal.text.IntList;
import dev.tandem.repograph.internal.text.RepoPaths;
import dev.tandem.repograph.internal.text.SourceText;
import dev.tandem.repograph.internal.text.TermTable;
import dev.tandem.repograph.internal.text.Terms;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** What the index says of every file as a test of one changed file. Each array is by file. */
final class TestIndexScores {
    private static final int MAX_SYMBOLS = 200;
    private static final int MAX_DEFINERS = 8;

    /** How many of the changed file's most frequent words are looked up, and as many of its identifiers. */
    private static final int VOCABULARY_TERMS = 50;

    /** Added to a term's count in all sources, so that a single use does not make it specific to the file. */
    private static final double SMOOTHING = 2;

    /** BM25's k1. */
    private static final double K1 = 4;

    private static final int USERS = 8;

    /** Added to every file's length, so that one mention in a tiny file does not count as dense. */
    private static final int MIN_FILE_TERMS = 100;

    /** The logarithm is most of the work for a common term, and nearly every count is small. */
    private static final double[] SMALL_LOGS =
            IntStream.range(0, 64).mapToDouble(StrictMath::log1p).toArray();

    final int changed;
    final double[] pathWords;

    final double[] vocabulary;
    final double[] vocabularyDensity;
    final double[] namedForUser;

    /** The files that mention a symbol whose name is no ordinary word. */
    final BitSet withIdentifier = new BitSet();

    /** The source files that mention the changed one most, each with its weight. */
    final Map<Integer, Double> users = new TreeMap<>();

    private final Corpus corpus;
    private final Snapshot snapshot;
    private final TestTerms testTerms;

    TestIndexScores(Corpus corpus, TestTerms testTerms, int changed) {
        this.corpus = corpus;
        this.testTerms = testTerms;
        this.changed = changed;
        snapshot = corpus.snapshot();
        pathWords = new double[snapshot.size()];

        vocabulary = new double[snapshot.size()];
        vocabularyDensity = new double[snapshot.size()];
        namedForUser = new double[snapshot.size()];
        followPath();
        snapshot.lines(changed).ifPresent(this::followVocabulary);
        followUsers();
    }

    private void followPath() {
        String path = snapshot.path(changed);
        Arrays.stream(Terms.words(RepoPaths.parent(path) + "/" + RepoPaths.stem(path)))
                .distinct()
                .forEach(term -> {
                    IntList inFolders = snapshot.paths().withFolderTerm(term);
                    IntList inNames = snapshot.paths().withNameTerm(term);
                    double worth = Corpus.rarity(
                            Math.min(snapshot.size(), inFolders.size() + inNames.size()), snapshot.size());
                    for (IntList files : List.of(inFolders, inNames)) {
                        Arrays.stream(files.toArray()).forEach(file -> pathWords[file] += worth);
                    }
                });
    }

    /** The file's symbols, its most frequent identifiers and its most frequent words. */
    private void followVocabulary(SourceText text) {
        TermTable terms = new TermTable();
        IntList counts = new IntList();
        BitSet compounds = new BitSet();
        text.forEachTerm((term, line, compound) -> {
            int number = terms.add(term);
            counts.increase(number, 1);
            if (compound) {
                compounds.set(number);
            }
        });
        double[] frequencies = Arrays.stream(counts.toArray()).asDoubleStream().toArray();
        for (String name : symbols()) {
            int number = terms.find(Terms.ofName(name));
            if (number != TermTable.ABSENT && frequencies[number] > 0) {
                frequencies[number] = 0;
                int[] holders = followTerm(terms.term(number), counts.get(number));
                if (compounds.get(number) && holders.length > 0 && definers(name) <= MAX_DEFINERS) {
                    Arrays.stream(holders).forEach(withIdentifier::set);
                }
            }
        }
        for (boolean compound : List.of(true, false)) {
            for (int number : Order.top(frequencies, VOCABULARY_TERMS, each -> compounds.get(each) == compound)) {
                followTerm(terms.term(number), counts.get(number));
            }
        }
    }

    private List<String> symbols() {
        return snapshot.facts(changed).definitions().stream()
                .map(Definition::name)
                .distinct()
                .limit(MAX_SYMBOLS)
                .toList();
    }

    private long definers(String name) {
        return Arrays.stream(snapshot.filesDefining(name))
                .filter(corpus::isSource)
                .count();
    }

    /**
     * Scores the tests that have a term, and gives them. It weighs more if other sources and few tests have it.
     */
    private int[] followTerm(int term, int countInChanged) {
        TestTerms.Holders holders = testTerms.of(term);
        double worth = countInChanged / (SMOOTHING + Math.max(countInChanged, holders.inSource())) * holders.rarity();
        for (int i = 0; i < holders.tests().length; i++) {
            int test = holders.tests()[i];
            double count = holders.counts()[i] * testTerms.scale(test);
            vocabulary[test] += worth * log1p(holders.counts()[i]);
            vocabularyDensity[test] += worth * count / (count + K1);
        }
        return holders.tests();
    }

    private static double log1p(int count) {
        return count < SMALL_LOGS.length ? SMALL_LOGS[count] : StrictMath.log1p(count);
    }

    /** A helper is often tested only through the files that use it. */
    private void followUsers() {
        double[] densities = new double[snapshot.size()];
        snapshot.postings(
                Terms.ofName(RepoPaths.subject(snapshot.path(changed))),
                (file, bodyCount, nameCount) -> densities[file] = bodyCount
                        / Math.sqrt(MIN_FILE_TERMS + snapshot.document(file).bodyTerms()));
        int[] densest = Order.top(densities, USERS, file -> file != changed && corpus.isSource(file));
        for (int user : densest) {
            double weight = densities[user] / densities[densest[0]] / Math.sqrt(densest.length);
            users.put(user, weight);
            Arrays.stream(TestNames.tests(snapshot, user)).forEach(test -> namedForUser[test] += weight);
        }
    }
}
