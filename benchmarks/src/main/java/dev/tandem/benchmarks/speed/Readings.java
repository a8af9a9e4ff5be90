package dev.tandem.benchmarks.speed;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** All the readings of one tool on one repository. Times are in milliseconds, and sizes in megabytes. */
final class Readings {
    private final Map<Metric, List<Double>> values = new EnumMap<>(Metric.class);
    private final Map<Metric, List<Double>> cpu = new EnumMap<>(Metric.class);

    void add(Metric figure, double value) {
        values.computeIfAbsent(figure, any -> new ArrayList<>()).add(value);
    }

    void add(Metric figure, Cost cost) {
        add(figure, cost.wallMillis());
        addCpu(figure, cost.cpuMillis());
    }

    /** Takes lines of a figure's name, a wall time and a CPU time. */
    void addAll(String lines) {
        lines.lines().map(line -> line.split(" ", -1)).forEach(line -> {
            add(Metric.valueOf(line[0]), Double.parseDouble(line[1]));
            addCpu(Metric.valueOf(line[0]), Double.parseDouble(line[2]));
        });
    }

    private void addCpu(Metric figure, double millis) {
        cpu.computeIfAbsent(figure, any -> new ArrayList<>()).add(millis);
    }

    double median(Metric figure) {
        return median(values.getOrDefault(figure, List.of()));
    }

    String describe(Metric figure) {
        return cpu.containsKey(figure)
                ? "%s (%s)".formatted(time(median(figure)), time(median(cpu.getOrDefault(figure, List.of()))))
                : "%.1f MB".formatted(median(figure));
    }

    private static String time(double millis) {
        return millis >= 1000 ? "%.2f s".formatted(millis / 1000) : "%.3g ms".formatted(millis);
    }

    static double median(List<Double> values) {
        return values.stream().sorted().skip(values.size() / 2).findFirst().orElse(Double.NaN);
    }
}
