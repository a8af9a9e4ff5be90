package dev.tandem.benchmarks.speed;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tandem.benchmarks.peer.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** How our costs grow when a repository is ten times its size. */
final class Growth {
    private static final int COPIES = 10;

    private Growth() {}

    static void print(Tandem tandem, Path source, Path work) throws IOException {
        String questions = new ObjectMapper().writeValueAsString(Questions.about(source));
        Readings small = measure(tandem, Checkouts.clone(source, work.resolve("ours")), questions);
        Readings large = measure(tandem, Checkouts.multiplied(source, work.resolve("ours"), COPIES), questions);
        System.out.println("| | As it is | Ten times as large | Growth |\n|---|---|---|---|");
        for (Metric figure : List.of(
                Metric.COLD_INDEX,
                Metric.PEAK_MEMORY,
                Metric.REPEATED_BUNDLE,
                Metric.NEW_TASK_BUNDLE,
                Metric.FIRST_CALLERS,
                Metric.UPDATE)) {
            System.out.printf(
                    "| %s | %s | %s | %.1f |%n",
                    figure,
                    small.describe(figure),
                    large.describe(figure),
                    large.median(figure) / small.median(figure));
        }
    }

    private static Readings measure(Tandem tandem, Path repo, String questions) throws IOException {
        Checkouts.delete(tandem.cache());
        Readings readings = new Readings();
        Cost cost = Cost.of(tandem.command(repo, "index"));
        readings.add(Metric.COLD_INDEX, cost);
        readings.add(Metric.PEAK_MEMORY, cost.peakMegabytes());
        readings.addAll(Programs.output(Tandem.java(repo, InProcess.class.getName()), questions));
        return readings;
    }
}
