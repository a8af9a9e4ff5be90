package dev.tandem.benchmarks.loop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The run loop's overhead beside LangChain4j's, and many runs in a small heap. Each client has a JVM to itself. */
@Command(name = "loop", mixinStandardHelpOptions = true)
public final class Main implements Callable<Integer> {
    @Option(names = "--turns", description = "Timed turns in each round, after as many to warm up.")
    private int turns = 3000;

    @Option(names = "--rounds", description = "The median of this many is shown.")
    private int rounds = 3;

    @Option(names = "--runs", description = "Runs at once in the 512 MB heap.")
    private int runs = 500;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main()).execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Process server = java(Server.class, "2g", runs);
        try {
            String url = Objects.requireNonNull(server.inputReader(UTF_8).readLine(), "The server did not start");
            boolean cheaper = compare(url);
            System.out.println(output(java(ConcurrentRuns.class, "512m", url, runs)));
            return cheaper ? 0 : 1;
        } finally {
            server.destroy();
        }
    }

    private record Cost(long cpuMicros, long wallMicros) {}

    private boolean compare(String url) throws IOException, InterruptedException {
        Map<Client, List<Cost>> costs = new TreeMap<>();
        for (int round = 0; round < rounds; round++) {
            for (Client client : Client.values()) {
                String[] figures =
                        output(java(Turns.class, "1g", client, url, turns)).split(" ", -1);
                costs.computeIfAbsent(client, unused -> new ArrayList<>())
                        .add(new Cost(Long.parseLong(figures[0]), Long.parseLong(figures[1])));
            }
        }
        Cost ours = median(costs, Client.TANDEM);
        System.out.println("| Client | CPU a turn | Wall a turn | CPU, against Tandem |\n|---|---|---|---|");
        for (Client client : Client.values()) {
            Cost cost = median(costs, client);
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %.2f ms | %.2f ms | %.2f |%n",
                    client,
                    cost.cpuMicros() / 1e3,
                    cost.wallMicros() / 1e3,
                    (double) cost.cpuMicros() / ours.cpuMicros());
        }
        return ours.cpuMicros() < median(costs, Client.AI_SERVICES_STREAMING).cpuMicros();
    }

    private Cost median(Map<Client, List<Cost>> costs, Client client) {
        return Objects.requireNonNull(costs.get(client)).stream()
                .sorted(Comparator.comparingLong(Cost::cpuMicros))
                .toList()
                .get(rounds / 2);
    }

    private static Process java(Class<?> main, String heap, Object... arguments) throws IOException {
        List<String> line = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + heap,
                "-XX:+ExitOnOutOfMemoryError",
                "-Dslf4j.internal.verbosity=ERROR",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        Stream.of(arguments).map(String::valueOf).forEach(line::add);
        return new ProcessBuilder(line)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    private static String output(Process process) throws IOException, InterruptedException {
        String text = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        if (process.waitFor() != 0) {
            throw new IOException("A client failed. " + text);
        }
        return text;
    }
}
