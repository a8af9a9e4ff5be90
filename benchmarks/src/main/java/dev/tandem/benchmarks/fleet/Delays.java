package dev.tandem.benchmarks.fleet;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.LongStream;

/** The times from the printing of events to their listeners. */
final class Delays {
    private final LongStream.Builder micros = LongStream.builder();

    record Summary(int count, double median, double p99, double worst, double shareWithin100) {
        @Override
        public String toString() {
            return String.format(
                    Locale.ROOT,
                    "%,d events; median %.1f ms, 99th percentile %.1f ms, worst %.0f ms; %.2f%% within 100 ms",
                    count,
                    median,
                    p99,
                    worst,
                    100 * shareWithin100);
        }
    }

    void add(FakeAgent.Stamp stamp) {
        long delay = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now()) - stamp.micros();
        synchronized (this) {
            micros.add(delay);
        }
    }

    synchronized Summary summary() {
        double[] millis =
                micros.build().sorted().mapToDouble(delay -> delay / 1000.0).toArray();
        int count = millis.length;
        double within = Arrays.stream(millis).filter(delay -> delay <= 100).count();
        return new Summary(count, millis[count / 2], millis[(int) (count * 0.99)], millis[count - 1], within / count);
    }
}
