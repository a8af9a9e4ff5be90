package dev.tandem.repograph.internal.rank;

import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.rank.task.Task;
import dev.tandem.repograph.internal.rank.task.Words;
import dev.tandem.repograph.internal.rank.task.Zone;

/**
 * A parsed task and its matches in a repository, which every ranker starts from. Its arrays are not to be changed.
 *
 * @param weights how much each word counts, by its place in the task and how topical it is here
 * @param textScores each file's BM25F score
 */
@SuppressWarnings("ArrayRecordComponent")
public record RankingContext(
        Corpus corpus, Task task, Matches matches, MentionedFiles mentions, double[] weights, double[] textScores) {
    /** The weight of a word that no file is about. It is up to 1 more if all files that have it are. */
    private static final double MIN_TOPICALITY = 0.25;

    public static RankingContext of(Corpus corpus, String text) {
        Task task = Task.parse(text);
        Matches matches = Matches.find(corpus, task.words());
        double[] weights =
                task.words().weights(word -> task.words().weight(word) * (MIN_TOPICALITY + matches.topicality(word)));
        return new RankingContext(
                corpus,
                task,
                matches,
                new MentionedFiles(corpus, task),
                weights,
                matches.scores(weights, Matches.Mix.ALL));
    }

    /** How much each word counts in one zone of the task. */
    public double[] weights(Zone zone) {
        return words().weights(word -> words().weight(word, zone) * (MIN_TOPICALITY + matches.topicality(word)));
    }

    public Snapshot snapshot() {
        return corpus.snapshot();
    }

    public Words words() {
        return task.words();
    }
}
