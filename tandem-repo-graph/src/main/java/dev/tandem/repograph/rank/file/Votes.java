package dev.tandem.repograph.rank.file;

import dev.tandem.repograph.history.Timeline;
import dev.tandem.repograph.rank.Corpus;
import dev.tandem.repograph.rank.Inquiry;
import dev.tandem.repograph.rank.model.Order;
import dev.tandem.repograph.text.IntList;

/** The commits whose messages read most like a task vote for the files that they changed. */
final class Votes {
    private static final int VOTERS = 40;
    private static final double MEAN_MESSAGE_TERMS = 12;
    private static final double PATIENCE = 1.2;

    /** Each file's votes. */
    final double[] sums;

    /** The likeness of each file's best commit, as a share of the best of all. */
    final double[] bests;

    Votes(Inquiry inquiry, double[] weights) {
        Corpus corpus = inquiry.corpus();
        Timeline timeline = corpus.timeline();
        sums = new double[corpus.snapshot().size()];
        bests = new double[sums.length];
        double[] likeness = likeness(inquiry, weights);
        int[] voters = Order.top(likeness, VOTERS, commit -> true);
        for (int commit : voters) {
            double share = likeness[commit] / likeness[voters[0]];
            int sources = 0;
            for (int file : timeline.files(commit)) {
                sources += corpus.isSource(file) ? 1 : 0;
            }
            for (int file : timeline.files(commit)) {
                sums[file] += share * share / Math.max(1, sources);
                bests[file] = Math.max(bests[file], share / Math.sqrt(Math.sqrt(Math.max(1, sources))));
            }
        }
    }

    private static double[] likeness(Inquiry inquiry, double[] weights) {
        Timeline timeline = inquiry.corpus().timeline();
        double[] likeness = new double[timeline.commitCount()];
        for (int word = 0; word < weights.length; word++) {
            IntList commits = timeline.commitsSaying(inquiry.words().term(word));
            double worth = weights[word] * Corpus.rarity(commits.size(), likeness.length);
            for (int i = 0; worth > 0 && i < commits.size(); i++) {
                likeness[commits.get(i)] += worth;
            }
        }
        for (int commit = 0; commit < likeness.length; commit++) {
            double count = Corpus.scale(timeline.messageLength(commit), MEAN_MESSAGE_TERMS);
            likeness[commit] *= count / (count + PATIENCE);
        }
        return likeness;
    }
}
