package dev.tandem.benchmarks.peer;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** Median wall times. */
public final class Stopwatch {
    /** Something to time. */
    @FunctionalInterface
    public interface Work<T> {
        Object on(T item) throws IOException;
    }

    private Stopwatch() {}

    /** The median milliseconds for one item, over rounds that follow some unmeasured ones. */
    public static <T> double median(List<T> items, int warmUps, int rounds, Work<T> work) throws IOException {
        double[] times = new double[rounds * items.size()];
        for (int i = -warmUps * items.size(); i < times.length; i++) {
            long start = System.nanoTime();
            Object unused = work.on(items.get(Math.floorMod(i, items.size())));
            times[Math.max(0, i)] = (System.nanoTime() - start) / 1e6;
        }
        Arrays.sort(times);
        return times[times.length / 2];
    }
}
