package dev.tandem.repograph.internal.rank.file;

import dev.tandem.repograph.internal.history.Timeline;
import dev.tandem.repograph.internal.rank.Corpus;
import dev.tandem.repograph.internal.rank.RankingContext;
import dev.tandem.repograph.internal.rank.model.Order;
import dev.tandem.repograph.internal.rank.task.Words;
import dev.tandem.repograph.internal.rank.task.Zone;
import dev.tandem.repograph.internal.text.IntList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What the messages of past commits say about where a task's work lies. Each commit has one vote, which the source
 * files that it changed share. Every array that this gives is by file.
 */
final class CommitMessageScores {
    private static final int VOTERS = 40;
    private static final double MEAN_MESSAGE_TERMS = 12;

    /** BM25's k1, for messages. */
    private static final double PATIENCE = 1.2;

    /** A commit that changed no test is less likely to have changed behaviour, as a fix does. */
    private static final double UNTESTED = 0.7;

    /** Votes that every file is taken to have had, so that one commit does not look like a habit. */
    private static final double DOUBT = 20;

    /** How steeply a word loses weight as more of the messages have it. */
    private static final double WEAR = 2.5;

    /** Keeps the few messages of a young repository from wearing their words out. */
    private static final int MIN_MESSAGES = 100;

    private final RankingContext inquiry;
    private final Timeline timeline;

    private final CommitWeights franchise;

    /** For each word, the commits that have it in any form. */
    private final List<int[]> sayings;

    /** How many votes a file's commits give it, and how like the task the likest is, as a share of the best of all. */
    static final class Poll {
        final double[] votes;
        final double[] likest;

        private Poll(int files) {
            votes = new double[files];
            likest = new double[files];
        }
    }

    CommitMessageScores(RankingContext inquiry) {
        this.inquiry = inquiry;
        timeline = inquiry.corpus().timeline();
        franchise = CommitWeights.of(inquiry.corpus());
        sayings = IntStream.range(0, inquiry.words().size())
                .mapToObj(this::commitsSaying)
                .toList();
    }

    private int[] commitsSaying(int word) {
        Words words = inquiry.words();
        if (words.isStopWord(word)) {
            return new int[0];
        }
        BitSet commits = new BitSet();
        for (IntList forms : List.of(words.writtenForms(word), words.otherForms(word))) {
            for (int form = 0; form < forms.size(); form++) {
                IntList saying = timeline.commitsSaying(forms.get(form));
                for (int i = 0; i < saying.size(); i++) {
                    commits.set(saying.get(i));
                }
            }
        }
        return commits.stream().toArray();
    }

    /** The weights, less for words that many messages have: those are the project's jargon, and point nowhere. */
    double[] withoutJargon(double[] weights) {
        double messages = Math.max(MIN_MESSAGES, franchise.shares.length);
        return inquiry.words()
                .weights(word ->
                        weights[word] * StrictMath.exp(-WEAR * Math.sqrt(sayings.get(word).length / messages)));
    }

    /** How much more often than otherwise each file changes when a message has the title's words. */
    double[] titleLift() {
        double[] lift = new double[franchise.allVotes.length];
        double[] votes = new double[franchise.allVotes.length];
        for (int word = 0; word < sayings.size(); word++) {
            double weight = inquiry.words().weight(word, Zone.TITLE);
            if (weight == 0) {
                continue;
            }
            IntList files = new IntList();
            double expected = (1 + cast(sayings.get(word), votes, files)) / (1.0 + franchise.voters);
            for (int file : files.toArray()) {
                lift[file] += weight * StrictMath.log1p(votes[file] / (DOUBT + franchise.allVotes[file]) / expected);
                votes[file] = 0;
            }
        }
        return lift;
    }

    /** Adds the commits' votes, lists the files that get their first, and gives how many commits had a vote. */
    private int cast(int[] commits, double[] votes, IntList files) {
        int voters = 0;
        for (int commit : commits) {
            if (franchise.shares[commit] == 0) {
                continue;
            }
            voters++;
            for (int file : timeline.files(commit)) {
                if (votes[file] == 0) {
                    files.add(file);
                }
                votes[file] += franchise.shares[commit];
            }
        }
        return voters;
    }

    /** The votes, up to one, of the commits that the task cites or that cite the same issues. */
    double[] cited() {
        double[] votes = new double[franchise.allVotes.length];
        IntList files = new IntList();
        for (int citation : inquiry.task().citations()) {
            cast(timeline.commitsSaying(citation).toArray(), votes, files);
        }
        Arrays.stream(files.toArray()).forEach(file -> votes[file] = Math.min(1, votes[file]));
        return votes;
    }

    /** Asks the commits whose messages read most like the task, with words that count as {@code weights} says. */
    Poll poll(double[] weights) {
        double[] likeness = likeness(weights);
        int[] voters = Order.top(likeness, VOTERS, commit -> franchise.shares[commit] > 0);
        Poll poll = new Poll(franchise.allVotes.length);
        for (int commit : voters) {
            double like = likeness[commit] / likeness[voters[0]];
            for (int file : timeline.files(commit)) {
                poll.votes[file] += like * like * like * franchise.shares[commit];
                poll.likest[file] = Math.max(poll.likest[file], like * Math.sqrt(Math.sqrt(franchise.shares[commit])));
            }
        }
        return poll;
    }

    private double[] likeness(double[] weights) {
        double[] likeness = new double[franchise.shares.length];
        for (int word = 0; word < weights.length; word++) {
            double worth = weights[word] * Corpus.rarity(sayings.get(word).length, likeness.length);
            for (int commit : sayings.get(word)) {
                likeness[commit] += worth;
            }
        }
        for (int commit = 0; commit < likeness.length; commit++) {
            if (likeness[commit] > 0) {
                double count = Corpus.scale(timeline.messageLength(commit), MEAN_MESSAGE_TERMS);
                likeness[commit] *= count / (count + PATIENCE) * (franchise.tested.get(commit) ? 1 : UNTESTED);
            }
        }
        return likeness;
    }
}
