package dev.tandem.repograph.rank;

import dev.tandem.repograph.index.Snapshot;
import dev.tandem.repograph.rank.task.Words;
import dev.tandem.repograph.text.IntList;
import java.util.Arrays;

/** Where a task's words occur in a repository, and the BM25F scores that follow. */
public final class Matches {
    /** How much an occurrence counts in each part of a file, and BM25's k1: how slowly repeats stop counting. */
    public record Mix(double name, double folder, double symbols, double body, double patience) {
        public static final Mix ALL = new Mix(16, 4, 4, 1, 4);
        public static final Mix NAME = new Mix(1, 0, 0, 0, 1);
        public static final Mix FOLDER = new Mix(0, 1, 0, 0, 1);
        public static final Mix SYMBOLS = new Mix(0, 0, 1, 0, 1.2);
        public static final Mix BODY = new Mix(0, 0, 0, 1, 1.2);
    }

    private static final int IN_NAME = 1;
    private static final int IN_FOLDER = 2;

    /** Each holder is four numbers: its file, the counts in its body and its symbols, and where in its path. */
    private static final int STRIDE = 4;

    /** A file that has a word this often is about it. */
    private static final int DWELLING = 4;

    private final Corpus corpus;
    private final IntList[] holders;
    private final double[] rarity;
    private final double[] topicality;

    private Matches(Corpus corpus, IntList[] holders, double[] rarity, double[] topicality) {
        this.topicality = topicality;
        this.corpus = corpus;
        this.holders = holders;
        this.rarity = rarity;
    }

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
            int term = words.term(word);
            snapshot.postings(term, (file, bodyCount, nameCount) -> append(found, slots, file, bodyCount, nameCount));
            mark(found, slots, snapshot.paths().withNameTerm(term), IN_NAME);
            mark(found, slots, snapshot.paths().withFolderTerm(term), IN_FOLDER);
            int inSources = 0;
            int dwelling = 0;
            for (int at = 0; at < found.size(); at += STRIDE) {
                slots[found.get(at)] = 0;
                if (corpus.isSource(found.get(at))) {
                    inSources++;
                    dwelling += found.get(at + 1) >= DWELLING || found.get(at + 2) + found.get(at + 3) > 0 ? 1 : 0;
                }
            }
            topicality[word] = Math.sqrt((dwelling + 0.1) / (inSources + 1));
            // Translations and fixtures would make every word of the source look rare, so the source has its own say.
            rarity[word] = (Corpus.rarity(inSources, corpus.sourceCount())
                            + Corpus.rarity(found.size() / STRIDE, snapshot.size()))
                    / 2;
        }
        return new Matches(corpus, holders, rarity, topicality);
    }

    private static void append(IntList found, int[] slots, int file, int bodyCount, int nameCount) {
        found.add(file);
        found.add(bodyCount);
        found.add(nameCount);
        found.add(0);
        slots[file] = found.size() - 1;
    }

    private static void mark(IntList found, int[] slots, IntList files, int where) {
        for (int i = 0; i < files.size(); i++) {
            if (slots[files.get(i)] == 0) {
                append(found, slots, files.get(i), 0, 0);
            }
            found.increase(slots[files.get(i)], where);
        }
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
        double count = mix.body() * found.get(at + 1) * corpus.bodyScale(file)
                + mix.symbols() * found.get(at + 2) * corpus.nameScale(file)
                + ((found.get(at + 3) & IN_NAME) != 0 ? mix.name() : 0)
                + ((found.get(at + 3) & IN_FOLDER) != 0 ? mix.folder() : 0);
        return count == 0 ? 0 : rarity[word] * count / (count + mix.patience());
    }
}
