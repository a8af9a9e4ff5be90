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
 * Scores files by how well the messages of their commits match a task. Each commit has one vote, which the source
 * files that it changed share. Every returned array is indexed by file.
 */
final class CommitMessageScores {
    private static final int VOTERS = 40;
    private static final double MEAN_MESSAGE_TERMS = 12;

    /** BM25's k1, for messages. */
    private static final double K1 = 1.2;

    /** A commit that changed no test is less likely to have changed behaviour, as a fix does. */
    private static final double UNTESTED = 0.7;

    /** Votes added to every file's total, so that a single commit is weak evidence. */
    private static final double SMOOTHING = 20;

    /** How steeply a word loses weight as more of the messages have it. */
    private static final double JARGON_DECAY = 2.5;

    /** A young repository counts as having this many messages, so that its words are not all taken for jargon. */
    private static final int MIN_MESSAGES = 100;

    private final RankingContext context;
    private final Timeline timeline;

    private final CommitWeights commitWeights;

    /** For each word, the commits that have it in any form. */
    private final List<int[]> commitsByWord;

    /** For each file, its votes, and the similarity of its best commit as a share of the best of all. */
    static final class Votes {
        final double[] votes;
        final double[] bestSimilarity;

        private Votes(int files) {
            votes = new double[files];
            bestSimilarity = new double[files];
        }
    }

    CommitMessageScores(RankingContext context) {
        this.context = context;
        timeline = context.corpus().timeline();
        commitWeights = CommitWeights.of(context.corpus());
        commitsByWord = IntStream.range(0, context.words().size())
                .mapToObj(this::commitsSaying)
                .toList();
    }

    private int[] commitsSaying(int word) {
        Words words = context.words();
        if (words.isStopWord(word)) {
            return new int[0];
        }
        BitSet commits = new BitSet();
        for (IntList forms : List.of(words.writtenForms(word), words.otherForms(word))) {
            for (int form = 0; form < forms.size(); form++) {
                IntList withForm = timeline.commitsSaying(forms.get(form));
                for (int i = 0; i < withForm.size(); i++) {
                    commits.set(withForm.get(i));
                }
            }
        }
        return commits.stream().toArray();
    }

    /** The weights, less for words that many messages have: those are the project's jargon, and say little. */
    double[] withoutJargon(double[] weights) {
        double messages = Math.max(MIN_MESSAGES, commitWeights.shares.length);
        return context.words()
                .weights(word -> weights[word]
                        * StrictMath.exp(-JARGON_DECAY * Math.sqrt(commitsByWord.get(word).length / messages)));
    }

    /** How much more often than otherwise each file changes when a message has the title's words. */
    double[] titleLift() {
        double[] lift = new double[commitWeights.allVotes.length];
        double[] votes = new double[commitWeights.allVotes.length];
        for (int word = 0; word < commitsByWord.size(); word++) {
            double weight = context.words().weight(word, Zone.TITLE);
            if (weight == 0) {
                continue;
            }
            IntList files = new IntList();
            double expected = (1 + cast(commitsByWord.get(word), votes, files)) / (1.0 + commitWeights.voters);
            for (int file : files.toArray()) {
                lift[file] +=
                        weight * StrictMath.log1p(votes[file] / (SMOOTHING + commitWeights.allVotes[file]) / expected);
                votes[file] = 0;
            }
        }
        return lift;
    }

    /** Adds the commits' votes, lists the files that get their first, and gives how many commits had a vote. */
    private int cast(int[] commits, double[] votes, IntList files) {
        int voters = 0;
        for (int commit : commits) {
            if (commitWeights.shares[commit] == 0) {
                continue;
            }
            voters++;
            for (int file : timeline.files(commit)) {
                if (votes[file] == 0) {
                    files.add(file);
                }
                votes[file] += commitWeights.shares[commit];
            }
        }
        return voters;
    }

    /** The votes, up to one, of the commits that the task cites or that cite the same issues. */
    double[] cited() {
        double[] votes = new double[commitWeights.allVotes.length];
        IntList files = new IntList();
        for (int citation : context.task().citations()) {
            cast(timeline.commitsSaying(citation).toArray(), votes, files);
        }
        Arrays.stream(files.toArray()).forEach(file -> votes[file] = Math.min(1, votes[file]));
        return votes;
    }

    /** Counts the votes of the commits whose messages are most similar to the task, for these weights of its words. */
    Votes vote(double[] weights) {
        double[] similarity = similarity(weights);
        int[] voters = Order.top(similarity, VOTERS, commit -> commitWeights.shares[commit] > 0);
        Votes vote = new Votes(commitWeights.allVotes.length);
        for (int commit : voters) {
            double like = similarity[commit] / similarity[voters[0]];
            for (int file : timeline.files(commit)) {
                vote.votes[file] += like * like * like * commitWeights.shares[commit];
                vote.bestSimilarity[file] =
                        Math.max(vote.bestSimilarity[file], like * Math.sqrt(Math.sqrt(commitWeights.shares[commit])));
            }
        }
        return vote;
    }

    private double[] similarity(double[] weights) {
        double[] similarity = new double[commitWeights.shares.length];
        for (int word = 0; word < weights.length; word++) {
            double worth = weights[word] * Corpus.rarity(commitsByWord.get(word).length, similarity.length);
            for (int commit : commitsByWord.get(word)) {
                similarity[commit] += worth;
            }
        }
        for (int commit = 0; commit < similarity.length; commit++) {
            if (similarity[commit] > 0) {
                double count = Corpus.scale(timeline.messageLength(commit), MEAN_MESSAGE_TERMS);
                similarity[commit] *= count / (count + K1) * (commitWeights.tested.get(commit) ? 1 : UNTESTED);
            }
        }
        return similarity;
    }
}
