package dev.tandem.repograph.rank.test;

import dev.tandem.repograph.history.Timeline;
import dev.tandem.repograph.index.PathNames;
import dev.tandem.repograph.index.Snapshot;
import dev.tandem.repograph.language.Definition;
import dev.tandem.repograph.rank.Corpus;
import dev.tandem.repograph.rank.model.Order;
import dev.tandem.repograph.text.IntList;
import dev.tandem.repograph.text.Terms;
import java.util.Arrays;

/** What the index and history alone say of every file as a test of one changed file. Each array is by file. */
final class Leads {
    private static final int MAX_SYMBOLS = 200;
    private static final int MAX_DEFINERS = 8;
    private static final int PARTNERS = 8;
    private static final double LATELY_HALF_LIFE = 500;

    final int changed;
    final double[] nameWords;
    final double[] pathWords;
    final double[] symbols;
    final double[] name;
    final double[] together;
    final double[] togetherLately;
    final double[] nearby;

    private final Corpus corpus;
    private final Snapshot snapshot;

    Leads(Corpus corpus, int changed) {
        this.corpus = corpus;
        this.changed = changed;
        snapshot = corpus.snapshot();
        nameWords = new double[snapshot.size()];
        pathWords = new double[snapshot.size()];
        symbols = new double[snapshot.size()];
        name = new double[snapshot.size()];
        together = new double[snapshot.size()];
        togetherLately = new double[snapshot.size()];
        nearby = new double[snapshot.size()];
        paths();
        mentions();
        history();
        nearbyHistory();
    }

    private void paths() {
        String path = snapshot.path(changed);
        int[] subject =
                Arrays.stream(Terms.words(PathNames.subject(path))).distinct().toArray();
        double total = Arrays.stream(subject)
                .mapToDouble(term -> rarity(snapshot.paths().withNameTerm(term)))
                .sum();
        for (int term : subject) {
            IntList holders = snapshot.paths().withNameTerm(term);
            credit(nameWords, holders, rarity(holders) / total);
        }
        for (int term : Arrays.stream(Terms.words(PathNames.folder(path) + "/" + PathNames.stem(path)))
                .distinct()
                .toArray()) {
            IntList inFolders = snapshot.paths().withFolderTerm(term);
            IntList inNames = snapshot.paths().withNameTerm(term);
            double worth = Corpus.rarity(Math.min(snapshot.size(), inFolders.size() + inNames.size()), snapshot.size());
            credit(pathWords, inFolders, worth);
            credit(pathWords, inNames, worth);
        }
    }

    private double rarity(IntList holders) {
        return Corpus.rarity(holders.size(), snapshot.size());
    }

    private static void credit(double[] scores, IntList files, double amount) {
        for (int i = 0; i < files.size(); i++) {
            scores[files.get(i)] += amount;
        }
    }

    private void mentions() {
        String subject = PathNames.subject(snapshot.path(changed));
        snapshot.postings(Terms.ofName(subject), (file, bodyCount, nameCount) -> name[file] = bodyCount);
        snapshot.facts(changed).definitions().stream()
                .map(Definition::name)
                .distinct()
                .limit(MAX_SYMBOLS)
                .forEach(symbol -> {
                    long definers = Arrays.stream(snapshot.filesDefining(symbol))
                            .filter(corpus::isSource)
                            .count();
                    if (definers <= MAX_DEFINERS) {
                        mention(Terms.ofName(symbol), 1.0 / Math.max(1, definers));
                    }
                });
    }

    private void mention(int term, double weight) {
        IntList files = new IntList();
        IntList counts = new IntList();
        snapshot.postings(term, (file, bodyCount, nameCount) -> {
            files.add(file);
            counts.add(bodyCount);
        });
        double worth = weight / Math.sqrt(files.size());
        for (int i = 0; i < files.size(); i++) {
            symbols[files.get(i)] += worth * counts.get(i) / (counts.get(i) + 3);
        }
    }

    /** A file that seldom changes borrows the tests of those that it has changed with. */
    private void nearbyHistory() {
        Timeline timeline = corpus.timeline();
        for (int partner : Order.top(together, PARTNERS, file -> file != changed && corpus.isSource(file))) {
            IntList commits = timeline.commits(partner);
            for (int i = 0; i < commits.size(); i++) {
                for (int file : timeline.files(commits.get(i))) {
                    nearby[file] += together[partner] / commits.size();
                }
            }
        }
    }

    private void history() {
        Timeline timeline = corpus.timeline();
        IntList commits = timeline.commits(changed);
        for (int i = 0; i < commits.size(); i++) {
            int[] files = timeline.files(commits.get(i));
            double weight = 2.0 / Math.max(2, files.length);
            double freshness = StrictMath.pow(0.5, commits.get(i) / LATELY_HALF_LIFE);
            for (int file : files) {
                together[file] += weight;
                togetherLately[file] += weight * freshness;
            }
        }
    }
}
