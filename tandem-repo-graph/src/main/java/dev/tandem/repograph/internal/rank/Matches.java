package dev.tandem.repograph.internal.rank;

import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.rank.task.Words;
import dev.tandem.repograph.internal.rank.task.Zone;
import dev.tandem.repograph.internal.text.IntList;
import java.util.Arrays;

/** Where a task's words occur in a repository, and the BM25F scores that follow. */
@SuppressWarnings("ArrayRecordComponent")
public record Matches(Corpus corpus, IntList[] holders, double[] rarity, double[] topicality) {
    /** How much an occurrence counts in each part of a file, and BM25's k1: how slowly repeats stop counting. */
    public record Mix(double name, double folder, double symbols, double body, double k1) {
        public static final Mix ALL = new Mix(16, 4, 4, 1, 4);
        public static final Mix NAME = new Mix(1, 0, 0, 0, 1);
        public static final Mix FOLDER = new Mix(0, 1, 0, 0, 1);
    }

    /** Each file that has a word takes five numbers: the file, and then its counts in these parts. */
    private static final int STRIDE = 5;

    private static final int BODY = 1;
    private static final int SYMBOLS = 2;
    private static final int NAME = 3;
    private static final int FOLDER = 4;

    /** Counts are in halves: a form that the task has counts in full, and any other form by half. */
    private static final int FULL = 2;

    private static final int HALF = 1;

    /** A file that uses a word this often counts as being about that word. */
    private static final int FREQUENT = 4 * FULL;

    public static Matches find(Corpus corpus, Words words) {
        Snapshot snapshot = corpus.snapshot();
        IntList[] holders = new IntList[words.size()];
        double[] rarity = new double[words.size()];
        double[] topicality = new double[words.size()];
        int[] slots = new int[snapshot.size()];
        for (int word = 0; word < holders.length; word++) {
            IntList found = new IntList();
            holders[word] = found;
            if (words.isStopWord(word)) {
                continue;
            }
            gather(snapshot, words.writtenForms(word), FULL, found, slots);
            if (words.count(word, Zone.TITLE) > 0) {
                gather(snapshot, words.otherForms(word), HALF, found, slots);
            }
            int inSources = 0;
            int topical = 0;
            for (int at = 0; at < found.size(); at += STRIDE) {
                slots[found.get(at)] = 0;
                if (corpus.isSource(found.get(at))) {
                    inSources++;
                    int inNames = found.get(at + SYMBOLS) + found.get(at + NAME) + found.get(at + FOLDER);
                    topical += found.get(at + BODY) >= FREQUENT || inNames > 0 ? 1 : 0;
                }
            }
            topicality[word] = Math.sqrt((topical + 0.1) / (inSources + 1));
            // Translations and fixtures would make every word of the source look rare, so rarity among source files
            // counts too.
            rarity[word] = (Corpus.rarity(inSources, corpus.sourceCount())
                            + Corpus.rarity(found.size() / STRIDE, snapshot.size()))
                    / 2;
        }
        return new Matches(corpus, holders, rarity, topicality);
    }

    private static void gather(Snapshot snapshot, IntList terms, int worth, IntList found, int[] slots) {
        for (int term : terms.toArray()) {
            snapshot.postings(term, (file, bodyCount, nameCount) -> {
                int at = holder(file, found, slots);
                found.increase(at + BODY, worth * bodyCount);
                found.increase(at + SYMBOLS, worth * nameCount);
            });
            for (int file : snapshot.paths().withNameTerm(term).toArray()) {
                found.increase(holder(file, found, slots) + NAME, worth);
            }
            for (int file : snapshot.paths().withFolderTerm(term).toArray()) {
                found.increase(holder(file, found, slots) + FOLDER, worth);
            }
        }
    }

    /** Where the file's numbers start. {@code slots} holds where they end, or zero if it has none yet. */
    private static int holder(int file, IntList found, int[] slots) {
        if (slots[file] == 0) {
            found.add(file);
            for (int part = BODY; part < STRIDE; part++) {
                found.add(0);
            }
            slots[file] = found.size();
        }
        return slots[file] - STRIDE;
    }

    /** The same matches in a few files only, which makes further scores cheap. */
    public Matches within(int[] files) {
        boolean[] wanted = new boolean[corpus.snapshot().size()];
        Arrays.stream(files).forEach(file -> wanted[file] = true);
        IntList[] kept = new IntList[holders.length];
        for (int word = 0; word < holders.length; word++) {
            kept[word] = new IntList();
            for (int at = 0; at < holders[word].size(); at += STRIDE) {
                for (int i = 0; i < STRIDE && wanted[holders[word].get(at)]; i++) {
                    kept[word].add(holders[word].get(at + i));
                }
            }
        }
        return new Matches(corpus, kept, rarity, topicality);
    }

    /** Zero for a stop word. */
    public double rarity(int word) {
        return rarity[word];
    }

    /** Near 1 for a word that files are about, and near 0 for one that only turns up here and there in a comment. */
    public double topicality(int word) {
        return topicality[word];
    }

    public boolean isAnywhere(int word) {
        return holders[word].size() > 0;
    }

    /** Every file's score, for words that count as much as {@code weights} says. */
    public double[] scores(double[] weights, Mix mix) {
        double[] scores = new double[corpus.snapshot().size()];
        for (int word = 0; word < holders.length; word++) {
            for (int at = 0; weights[word] > 0 && at < holders[word].size(); at += STRIDE) {
                scores[holders[word].get(at)] += weights[word] * points(word, at, mix);
            }
        }
        return scores;
    }

    /** What each word adds to one file's score. */
    public double[] shares(int file, double[] weights) {
        double[] shares = new double[holders.length];
        for (int word = 0; word < holders.length; word++) {
            for (int at = 0; at < holders[word].size(); at += STRIDE) {
                shares[word] += holders[word].get(at) == file ? weights[word] * points(word, at, Mix.ALL) : 0;
            }
        }
        return shares;
    }

    private double points(int word, int at, Mix mix) {
        IntList found = holders[word];
        int file = found.get(at);
        double count = mix.body() * found.get(at + BODY) * corpus.bodyScale(file)
                + mix.symbols() * found.get(at + SYMBOLS) * corpus.nameScale(file)
                + mix.name() * found.get(at + NAME)
                + mix.folder() * found.get(at + FOLDER);
        return rarity[word] * count / (count + FULL * mix.k1());
    }
}
