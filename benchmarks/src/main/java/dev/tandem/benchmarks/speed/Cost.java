package dev.tandem.benchmarks.speed;

import dev.tandem.benchmarks.peer.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What one run of a program took, its children included. */
record Cost(double wallMillis, double cpuMillis, double peakMegabytes) {
    /** Needs GNU time. */
    static Cost of(ProcessBuilder program) throws IOException {
        Path report = Files.createTempFile("tandem-cost", ".txt");
        try {
            program.command().addAll(0, List.of("/usr/bin/time", "--format=%U %S %M", "--output=" + report));
            long start = System.nanoTime();
            Programs.output(program, "");
            double wall = (System.nanoTime() - start) / 1e6;
            String[] numbers = Files.readString(report).strip().split(" ", -1);
            double cpu = 1000 * (Double.parseDouble(numbers[0]) + Double.parseDouble(numbers[1]));
            return new Cost(wall, cpu, Double.parseDouble(numbers[2]) / 1024);
        } finally {
            Files.delete(report);
        }
    }
}
