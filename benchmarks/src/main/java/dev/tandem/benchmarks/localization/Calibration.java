package dev.tandem.benchmarks.localization;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;

/** How far stated probabilities are from how often the answers are right. */
public final class Calibration {
    private static final int BINS = 10;

    private final int[] counts = new int[BINS];
    private final double[] stated = new double[BINS];
    private final int[] right = new int[BINS];

    public synchronized void add(double probability, boolean isRight) {
        int bin = Math.min(BINS - 1, (int) (probability * BINS));
        counts[bin]++;
        stated[bin] += probability;
        right[bin] += isRight ? 1 : 0;
    }

    /** The expected calibration error, over ten bins of equal width. */
    public synchronized double error() {
        return IntStream.range(0, BINS)
                        .mapToDouble(bin -> Math.abs(stated[bin] - right[bin]))
                        .sum()
                / Arrays.stream(counts).sum();
    }

    public synchronized String table() {
        StringBuilder table = new StringBuilder("cases stated  right\n");
        IntStream.range(0, BINS)
                .filter(bin -> counts[bin] > 0)
                .forEach(bin -> table.append(String.format(
                        Locale.ROOT,
                        "%5d %6.2f %6.2f%n",
                        counts[bin],
                        stated[bin] / counts[bin],
                        (double) right[bin] / counts[bin])));
        return table + String.format(Locale.ROOT, "Expected calibration error: %.3f%n", error());
    }
}
