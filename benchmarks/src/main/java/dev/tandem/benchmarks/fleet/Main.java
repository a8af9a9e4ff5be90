package dev.tandem.benchmarks.fleet;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs a fleet under random kills in a small heap, beside the same programs on bare pipes. It needs Linux and bash 5. */
@Command(name = "benchmarks/run fleet", mixinStandardHelpOptions = true)
public final class Main implements Callable<Integer> {
    private static final long HEAP_BYTES = 256 << 20;
    private static final int HOST_CHANGES = 5;
    private static final Duration WARM_UP = Duration.ofSeconds(10);

    @Option(names = "--agents", description = "Default: ${DEFAULT-VALUE}.")
    private int agents = 50;

    @Option(names = "--seconds", description = "How long delays are measured. Default: ${DEFAULT-VALUE}.")
    private int seconds = 60;

    public static void main(String[] args) throws IOException, InterruptedException {
        if (Runtime.getRuntime().maxMemory() <= HEAP_BYTES) {
            System.exit(new CommandLine(new Main()).execute(args));
        }
        List<String> line = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        line.addAll(List.of(args));
        System.exit(new ProcessBuilder(line).inheritIO().start().waitFor());
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path scratch = Files.createTempDirectory("tandem-fleet").toRealPath();
        try {
            return measure(scratch) ? 0 : 1;
        } finally {
            try (Stream<Path> files = Files.walk(scratch)) {
                files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
            }
        }
    }

    private boolean measure(Path scratch) throws IOException, InterruptedException {
        Duration start = cpu();
        Delays.Summary floor = BarePipes.run(scratch.resolve("pipes"), agents, Duration.ofSeconds(seconds / 4 + 1));
        double floorCpu = cpu().minus(start).toNanos() / 1000.0 / floor.count();

        RandomKills storm = new RandomKills(scratch.resolve("fleet"), agents);
        Delays delays;
        Duration spent;
        long heap;
        long atWork;
        try {
            storm.rage(WARM_UP);
            start = cpu();
            delays = storm.rage(Duration.ofSeconds(seconds));
            spent = cpu().minus(start);
            atWork = storm.processes();
            ManagementFactory.getMemoryMXBean().gc();
            heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
            for (int i = 0; i < HOST_CHANGES; i++) {
                storm.changeHost(Duration.ofMillis(500));
                storm.rage(Duration.ofSeconds(2));
            }
        } finally {
            storm.calm();
        }
        Delays.Summary fleet = delays.summary();
        double fleetCpu = spent.toNanos() / 1000.0 / fleet.count();
        long lost = storm.lostOrDoubled();
        long left = storm.processes();

        print(
                "%d agents, %d kills, %d changes of host, %d outcomes; load average %.1f on %d cores",
                agents,
                storm.kills(),
                HOST_CHANGES,
                storm.outcomes(),
                ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage(),
                Runtime.getRuntime().availableProcessors());
        print("bare pipes: %s; %.0f us of CPU each", floor, floorCpu);
        print("fleet:      %s; %.0f us of CPU each", fleet, fleetCpu);
        print(
                "fleet over bare pipes: 99th percentile %.1f times, CPU %.1f times",
                fleet.p99() / floor.p99(), fleetCpu / floorCpu);
        print(
                "live heap %d of %d MB; events lost or doubled: %d; processes left over: %d, of %d at work",
                heap >> 20, HEAP_BYTES >> 20, lost, left, atWork);
        return lost == 0 && left == 0 && fleet.shareWithin100() >= 0.99;
    }

    private static Duration cpu() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not a dependency.
    private static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
