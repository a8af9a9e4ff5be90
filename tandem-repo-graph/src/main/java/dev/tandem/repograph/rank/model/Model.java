package dev.tandem.repograph.rank.model;

import java.util.Arrays;

/**
 * A score from signals: a weighted sum, plus a few rectified units that let signals depend on each other. It uses only
 * arithmetic that is the same on every JVM.
 */
public final class Model {
    /** Adds {@code weight × max(0, bias + inputs · signals)} to the score. */
    public record Unit(double weight, double bias, Vector inputs) {}

    /** A weight for each signal. */
    public static final class Vector {
        private final double[] weights;

        public Vector(double[] weights) {
            this.weights = weights.clone();
        }

        public double get(int signal) {
            return weights[signal];
        }

        double dot(double[] signals) {
            double sum = 0;
            for (int i = 0; i < weights.length; i++) {
                sum += weights[i] * signals[i];
            }
            return sum;
        }
    }

    final Vector linear;
    final Unit[] units;

    public Model(Vector linear, Unit... units) {
        this.linear = linear;
        this.units = units.clone();
    }

    /** Zero when every signal is. */
    public double score(double[] signals) {
        double score = linear.dot(signals);
        for (Unit unit : units) {
            score += rise(unit, unit.inputs().dot(signals));
        }
        return score;
    }

    public double[] scores(Table<?> table) {
        double[] scores = new double[table.size()];
        Arrays.setAll(scores, row -> score(table.row(row)));
        return scores;
    }

    /** What each signal adds to the score. Each unit's part is shared among the signals as they fed it. */
    public double[] points(double[] signals) {
        double[] points = new double[signals.length];
        Arrays.setAll(points, i -> linear.get(i) * signals[i]);
        for (Unit unit : units) {
            double input = unit.inputs().dot(signals);
            double slope = input == 0 ? 0 : rise(unit, input) / input;
            for (int i = 0; i < points.length; i++) {
                points[i] += slope * unit.inputs().get(i) * signals[i];
            }
        }
        return points;
    }

    private static double rise(Unit unit, double input) {
        return unit.weight() * (Math.max(0, unit.bias() + input) - Math.max(0, unit.bias()));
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
