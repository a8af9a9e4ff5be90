package dev.tandem.repograph.internal.rank;

import dev.tandem.repograph.internal.rank.task.Task;
import dev.tandem.repograph.internal.rank.task.Words;
import dev.tandem.repograph.internal.rank.task.Zone;

/** A task set against a repository: what every ranker starts from. */
public final class RankingContext {
    /** What a word counts for even if no file dwells on it, next to at most 1 more if all do. */
    private static final double MIN_TOPICALITY = 0.25;

    private final Corpus corpus;
    private final Task task;
    private final Matches matches;
    private final Pointers pointers;
    private final double[] weights;
    private final double[] textScores;

    public RankingContext(Corpus corpus, String text) {
        this.corpus = corpus;
        task = Task.parse(text);
        matches = Matches.find(corpus, task.words());
        pointers = new Pointers(corpus, task);
        weights = task.words().weights(word -> task.words().weight(word) * topicality(word));
        textScores = matches.scores(weights, Matches.Mix.ALL);
    }

    private double topicality(int word) {
        return MIN_TOPICALITY + matches.topicality(word);
    }

    /** How much each word counts in one zone of the task. */
    public double[] weights(Zone zone) {
        return words().weights(word -> words().weight(word, zone) * topicality(word));
    }

    public Corpus corpus() {
        return corpus;
    }

    public Task task() {
        return task;
    }

    public Words words() {
        return task.words();
    }

    public Matches matches() {
        return matches;
    }

    public Pointers pointers() {
        return pointers;
    }

    /** How much each word counts, by where it stands in the task and how topical it is here. Not to be changed. */
    public double[] weights() {
        return weights;
    }

    /** Each file's BM25F score. Not to be changed. */
    public double[] textScores() {
        return textScores;
    }
}
