package dev.tandem.benchmarks.service;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Durations, gathered by any thread. */
final class Times {
    private final List<Long> nanos = new ArrayList<>();

    synchronized void add(long duration) {
        nanos.add(duration);
    }

    synchronized int count() {
        return nanos.size();
    }

    synchronized double millisAt(double quantile) {
        Collections.sort(nanos);
        return nanos.isEmpty() ? Double.NaN : nanos.get((int) (quantile * (nanos.size() - 1))) / 1e6;
    }

    @Override
    public String toString() {
        return "%d, median %.2f ms, p99 %.2f ms".formatted(count(), millisAt(0.5), millisAt(0.99));
    }
}
