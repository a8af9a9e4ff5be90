package dev.tandem.benchmarks.train;

import dev.tandem.repograph.internal.rank.model.Model;
import dev.tandem.repograph.internal.rank.model.Signal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Fits a model by listwise softmax: each right candidate should beat all the wrong ones. The loss is convex, so Newton's
 * method finds its one minimum in a few steps, and the same samples give the same model.
 */
final class Trainer {
    /** How hard a weight is pulled to zero, for a signal that spreads by 1 among a sample's candidates. */
    private static final double DECAY = 0.02;

    /** A signal that is nearly always zero is pulled as if it spread this far. */
    private static final double MIN_SPREAD = 0.15;

    /** What a case made from a commit counts, beside a real issue. */
    private static final double COMMIT_IMPORTANCE = 0.5;

    private static final int MAX_STEPS = 40;
    private static final double MIN_GAIN = 1e-6;
    private static final double MIN_STRIDE = 1e-3;

    /** Candidates with less chance than this hardly bend the loss, and skipping them saves most of the time. */
    private static final double MIN_CHANCE = 1e-3;

    private final List<Sample> samples;
    private final double[] importance;
    private final double[] decays;
    private final BitSet free = new BitSet();
    private double[] weights;

    private Trainer(List<Sample> samples, int signals) {
        this.samples = samples;
        importance = importance(samples);
        weights = new double[signals];
        decays = Arrays.stream(variances(samples, signals))
                .map(variance -> DECAY * Math.max(variance, MIN_SPREAD * MIN_SPREAD))
                .toArray();
    }

    /** Signals that are not {@code used} get no weight, and neither does evidence that would get a negative one. */
    static Model fit(List<Sample> samples, Signal[] signals, Predicate<Signal> used) {
        Trainer trainer = new Trainer(
                samples.stream().filter(sample -> !sample.right().isEmpty()).toList(), signals.length);
        Arrays.stream(signals).filter(used).forEach(signal -> trainer.free.set(signal.ordinal()));
        do {
            trainer.descend();
        } while (trainer.dropNegativeEvidence(signals));
        return new Model(trainer.weights);
    }

    private boolean dropNegativeEvidence(Signal[] signals) {
        int before = free.cardinality();
        for (Signal signal : signals) {
            if (signal.isEvidence() && signal.in(weights) < 0) {
                free.clear(signal.ordinal());
                weights[signal.ordinal()] = 0;
            }
        }
        return free.cardinality() < before;
    }

    /** A repository with many cases counts for more than one with few, but not in proportion. */
    private static double[] importance(List<Sample> samples) {
        Map<String, Long> sizes = samples.stream()
                .collect(Collectors.groupingBy(sample -> sample.of().repo(), Collectors.counting()));
        double meanSize = (double) samples.size() / sizes.size();
        return samples.stream()
                .mapToDouble(sample -> {
                    double crowd = Math.max(1, sizes.getOrDefault(sample.of().repo(), 1L) / meanSize);
                    return (sample.of().isRealIssue() ? 1 : COMMIT_IMPORTANCE) / Math.sqrt(crowd) / samples.size();
                })
                .toArray();
    }

    private static double[] variances(List<Sample> samples, int signals) {
        double[] variances = new double[signals];
        for (Sample sample : samples) {
            int rows = sample.signals().size();
            double[] even = new double[rows];
            Arrays.fill(even, 1.0 / rows);
            double[] mean = mean(sample, even);
            for (int row = 0; row < rows; row++) {
                for (int i = 0; i < signals; i++) {
                    double offset = sample.signals().row(row)[i] - mean[i];
                    variances[i] += offset * offset / rows / samples.size();
                }
            }
        }
        return variances;
    }

    private void descend() {
        double loss = loss(weights);
        for (int step = 0; step < MAX_STEPS; step++) {
            double[] direction = newtonStep();
            double before = loss;
            for (double stride = 1; loss == before && stride > MIN_STRIDE; stride /= 2) {
                double[] tried = weights.clone();
                addScaled(tried, direction, -stride);
                double triedLoss = loss(tried);
                if (triedLoss < loss) {
                    weights = tried;
                    loss = triedLoss;
                }
            }
            if (before - loss < MIN_GAIN) {
                return;
            }
        }
    }

    /** Right candidates do not compete with each other. */
    private double loss(double[] tried) {
        Model model = new Model(tried);
        double loss = 0;
        for (int i = 0; i < tried.length; i++) {
            loss += decays[i] * tried[i] * tried[i] / 2;
        }
        for (int number = 0; number < samples.size(); number++) {
            BitSet right = samples.get(number).right();
            double[] chances = Model.chances(model.scores(samples.get(number).signals()));
            double wrong = chanceOfWrong(chances, right);
            double sum = right.stream()
                    .mapToDouble(row -> StrictMath.log1p(wrong / chances[row]))
                    .sum();
            loss += importance[number] * sum / right.cardinality();
        }
        return loss;
    }

    private double[] newtonStep() {
        Model model = new Model(weights);
        double[] gradient = new double[weights.length];
        double[][] curvature = new double[weights.length][weights.length];
        for (int number = 0; number < samples.size(); number++) {
            Sample sample = samples.get(number);
            double[] chances = Model.chances(model.scores(sample.signals()));
            addScaled(gradient, mean(sample, slopes(chances, sample.right())), importance[number]);
            addCovariance(curvature, sample, chances, importance[number]);
        }
        for (int i = 0; i < weights.length; i++) {
            gradient[i] += decays[i] * weights[i];
            curvature[i][i] += decays[i];
        }
        return solve(curvature, gradient);
    }

    /** The loss's slope for each candidate's score. */
    private static double[] slopes(double[] chances, BitSet right) {
        double wrong = chanceOfWrong(chances, right);
        double share = 1.0 / right.cardinality();
        double push = right.stream()
                .mapToDouble(row -> share / (chances[row] + wrong))
                .sum();
        double[] slopes = new double[chances.length];
        Arrays.setAll(slopes, row -> right.get(row) ? -share * wrong / (chances[row] + wrong) : push * chances[row]);
        return slopes;
    }

    private static double chanceOfWrong(double[] chances, BitSet right) {
        return Math.max(0, 1 - right.stream().mapToDouble(row -> chances[row]).sum());
    }

    /** The signals' covariance under the model's chances, which is the loss's curvature when one candidate is right. */
    private static void addCovariance(double[][] sum, Sample sample, double[] chances, double factor) {
        double[] mean = mean(sample, chances);
        for (int row = 0; row < chances.length; row++) {
            if (chances[row] >= MIN_CHANCE) {
                double[] offset = sample.signals().row(row).clone();
                addScaled(offset, mean, -1);
                for (int i = 0; i < offset.length; i++) {
                    addScaled(sum[i], offset, factor * chances[row] * offset[i]);
                }
            }
        }
    }

    private static double[] mean(Sample sample, double[] weightOfRow) {
        double[] mean = new double[sample.signals().row(0).length];
        for (int row = 0; row < weightOfRow.length; row++) {
            addScaled(mean, sample.signals().row(row), weightOfRow[row]);
        }
        return mean;
    }

    /** Solves for the free weights by Gauss-Jordan elimination. A positive definite matrix needs no pivoting. */
    private double[] solve(double[][] matrix, double[] values) {
        int[] unknowns = free.stream().toArray();
        for (int pivot : unknowns) {
            for (int row : unknowns) {
                if (row != pivot) {
                    double factor = -matrix[row][pivot] / matrix[pivot][pivot];
                    addScaled(matrix[row], matrix[pivot], factor);
                    values[row] += factor * values[pivot];
                }
            }
        }
        double[] solution = new double[values.length];
        Arrays.stream(unknowns).forEach(i -> solution[i] = values[i] / matrix[i][i]);
        return solution;
    }

    private static void addScaled(double[] sum, double[] row, double factor) {
        for (int i = 0; i < row.length; i++) {
            sum[i] += factor * row[i];
        }
    }
}
