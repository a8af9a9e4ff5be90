package dev.tandem.repograph.rank;

import dev.tandem.repograph.rank.task.Task;
import dev.tandem.repograph.rank.task.Words;

/** A task set against a repository: what every ranker starts from. */
public final class Inquiry {
    private final Corpus corpus;
    private final Task task;
    private final Matches matches;
    private final Pointers pointers;
    private final double[] weights;
    private final double[] textScores;

    public Inquiry(Corpus corpus, String text) {
        this.corpus = corpus;
        task = Task.parse(text);
        matches = Matches.find(corpus, task.words());
        pointers = new Pointers(corpus, task);
        weights = task.words().weights(word -> task.words().weight(word) * (0.25 + matches.topicality(word)));
        textScores = matches.scores(weights, Matches.Mix.ALL);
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
