package dev.tandem.repograph.internal.rank.model;

import java.util.Arrays;

/** A score as a weighted sum of signals. It uses only arithmetic that is the same on every JVM. */
public final class Model {
    private final double[] weights;

    public Model(double[] weights) {
        this.weights = weights.clone();
    }

    public double weight(Signal signal) {
        return signal.in(weights);
    }

    public double score(double[] signals) {
        double score = 0;
        for (int i = 0; i < weights.length; i++) {
            score += weights[i] * signals[i];
        }
        return score;
    }

    public double[] scores(Table<?> table) {
        double[] scores = new double[table.size()];
        Arrays.setAll(scores, row -> score(table.row(row)));
        return scores;
    }

    /** What each signal adds to the score. */
    public double[] points(double[] signals) {
        double[] points = new double[signals.length];
        Arrays.setAll(points, i -> weights[i] * signals[i]);
        return points;
    }

    /** The chance that each candidate is the right one, given that one is. */
    public static double[] chances(double[] scores) {
        double max = Arrays.stream(scores).max().orElse(0);
        double[] chances = new double[scores.length];
        double sum = 0;
        for (int i = 0; i < scores.length; i++) {
            chances[i] = StrictMath.exp(scores[i] - max);
            sum += chances[i];
        }
        for (int i = 0; i < scores.length; i++) {
            chances[i] /= sum;
        }
        return chances;
    }
}
