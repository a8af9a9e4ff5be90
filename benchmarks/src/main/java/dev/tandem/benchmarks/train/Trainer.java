package dev.tandem.benchmarks.train;

import dev.tandem.repograph.rank.model.Model;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Fits a model by listwise softmax: each right candidate should beat all the wrong ones. It steps by Adam, on signals
 * scaled to a common spread, and gives the mean of the later steps' weights. It learns from real issues only, and the same samples give the same model.
 */
public final class Trainer {
    /**
     * How to fit.
     *
     * @param decay how hard the linear weights are pulled to zero
     * @param unitDecay the same for the units' weights
     * @param ignored signals that get no weight
     */
    public record Settings(int units, int epochs, double decay, double unitDecay, BitSet ignored) {
        public Settings ignoring(BitSet signals) {
            return new Settings(units, epochs, decay, unitDecay, signals);
        }
    }

    private static final int BATCH = 16;
    private static final double RATE = 0.01;

    private static final double MIN_SPREAD = 0.15;

    private final Settings settings;
    private final int signals;
    private final int units;
    private final double[] means;
    private final double[] scales;

    /** A row for each unit and a last one for the linear part. A unit's row ends with its bias and its weight. */
    private final double[][] weights;

    private final double[][] gradient;

    private record Choice(List<double[]> rows, BitSet right, double weight) {}

    private Trainer(Settings settings, int signals) {
        this.settings = settings;
        this.signals = signals;
        units = settings.units();
        means = new double[signals];
        scales = new double[signals];
        weights = matrix();
        gradient = matrix();
    }

    public static Model fit(List<Sample> samples, Settings settings) {
        List<Sample> usable = samples.stream()
                .filter(sample -> sample.of().isRealIssue() && !sample.right().isEmpty())
                .toList();
        Trainer trainer = new Trainer(settings, usable.get(0).signals().row(0).length);
        return trainer.toModel(trainer.descend(trainer.prepare(usable)));
    }

    private double[][] matrix() {
        return new double[units + 1][signals + 2];
    }

    /** A repository with many cases counts for more than one with few, but not in proportion. */
    private List<Choice> prepare(List<Sample> samples) {
        List<double[]> all = new ArrayList<>();
        Map<String, Integer> sizes = new HashMap<>();
        for (Sample sample : samples) {
            sizes.merge(sample.of().repo(), 1, Integer::sum);
            for (int row = 0; row < sample.signals().size(); row++) {
                all.add(sample.signals().row(row));
            }
        }
        double[] squares = new double[signals];
        for (double[] row : all) {
            for (int i = 0; i < signals; i++) {
                means[i] += row[i] / all.size();
                squares[i] += row[i] * row[i] / all.size();
            }
        }
        Arrays.setAll(
                scales,
                i -> settings.ignored().get(i)
                        ? 0
                        : 1 / Math.max(MIN_SPREAD, Math.sqrt(Math.max(0, squares[i] - means[i] * means[i]))));
        List<Choice> choices = new ArrayList<>();
        for (Sample sample : samples) {
            double[][] rows = new double[sample.signals().size()][signals];
            for (int row = 0; row < rows.length; row++) {
                double[] raw = sample.signals().row(row);
                Arrays.setAll(rows[row], i -> (raw[i] - means[i]) * scales[i]);
            }
            double crowd =
                    Math.max(1, sizes.getOrDefault(sample.of().repo(), 1) * (double) sizes.size() / samples.size());
            choices.add(new Choice(List.of(rows), sample.right(), 1 / Math.sqrt(crowd)));
        }
        return choices;
    }

    private double[][] descend(List<Choice> choices) {
        Random random = new Random(1);
        for (int unit = 0; unit < units; unit++) {
            Arrays.setAll(weights[unit], i -> 0.1 * random.nextGaussian());
        }
        double[][] momentum = matrix();
        double[][] energy = matrix();
        double[][] mean = matrix();
        int steps = 0;
        int averaged = 0;
        for (int epoch = 0; epoch < settings.epochs(); epoch++) {
            Collections.shuffle(choices, random);
            for (int from = 0; from < choices.size(); from += BATCH) {
                choices.subList(from, Math.min(choices.size(), from + BATCH)).forEach(this::learn);
                steps++;
                averaged += 2 * epoch >= settings.epochs() ? 1 : 0;
                double rate = RATE * Math.sqrt(1 - StrictMath.pow(0.99, steps)) / (1 - StrictMath.pow(0.9, steps));
                for (int row = 0; row <= units; row++) {
                    for (int i = 0; i < signals + 2; i++) {
                        double slope = gradient[row][i] / BATCH
                                + (row == units ? settings.decay() : settings.unitDecay()) * weights[row][i];
                        momentum[row][i] += 0.1 * (slope - momentum[row][i]);
                        energy[row][i] += 0.01 * (slope * slope - energy[row][i]);
                        weights[row][i] -= rate * momentum[row][i] / (Math.sqrt(energy[row][i]) + 1e-4);
                        mean[row][i] += averaged == 0 ? 0 : (weights[row][i] - mean[row][i]) / averaged;
                        gradient[row][i] = 0;
                    }
                }
            }
        }
        return mean;
    }

    private void learn(Choice choice) {
        double[][] rows = choice.rows().toArray(double[][]::new);
        double[][] active = new double[rows.length][units];
        double[] scores = new double[rows.length];
        for (int row = 0; row < rows.length; row++) {
            scores[row] = dot(weights[units], rows[row]);
            for (int unit = 0; unit < units; unit++) {
                active[row][unit] = Math.max(0, weights[unit][signals] + dot(weights[unit], rows[row]));
                scores[row] += weights[unit][signals + 1] * active[row][unit];
            }
        }
        double[] slopes = slopes(Model.chances(scores), choice);
        for (int row = 0; row < rows.length; row++) {
            addScaled(gradient[units], rows[row], slopes[row]);
            for (int unit = 0; unit < units; unit++) {
                if (active[row][unit] > 0) {
                    addScaled(gradient[unit], rows[row], slopes[row] * weights[unit][signals + 1]);
                    gradient[unit][signals] += slopes[row] * weights[unit][signals + 1];
                    gradient[unit][signals + 1] += slopes[row] * active[row][unit];
                }
            }
        }
    }

    /** The loss's slope for each candidate's score. Right candidates do not compete with each other. */
    private static double[] slopes(double[] chances, Choice choice) {
        BitSet right = choice.right();
        double wrong =
                Math.max(0, 1 - right.stream().mapToDouble(row -> chances[row]).sum());
        double share = choice.weight() / right.cardinality();
        double push = right.stream()
                .mapToDouble(row -> share / (1e-12 + chances[row] + wrong))
                .sum();
        double[] slopes = new double[chances.length];
        Arrays.setAll(
                slopes, row -> right.get(row) ? -share * wrong / (1e-12 + chances[row] + wrong) : push * chances[row]);
        return slopes;
    }

    private static double dot(double[] weights, double[] row) {
        double sum = 0;
        for (int i = 0; i < row.length; i++) {
            sum += weights[i] * row[i];
        }
        return sum;
    }

    private static void addScaled(double[] sum, double[] row, double factor) {
        for (int i = 0; i < row.length; i++) {
            sum[i] += factor * row[i];
        }
    }

    /** Undoes the scaling, so that the model takes signals as they are measured. */
    private Model toModel(double[][] fitted) {
        Model.Unit[] made = new Model.Unit[units];
        Arrays.setAll(made, unit -> {
            double[] inputs = unscaled(fitted[unit]);
            return new Model.Unit(
                    fitted[unit][signals + 1], fitted[unit][signals] - dot(inputs, means), new Model.Vector(inputs));
        });
        return new Model(new Model.Vector(unscaled(fitted[units])), made);
    }

    private double[] unscaled(double[] row) {
        double[] inputs = new double[signals];
        Arrays.setAll(inputs, i -> row[i] * scales[i]);
        return inputs;
    }
}
