package dev.tandem.benchmarks.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.repograph.RepoGraph;
import dev.tandem.testkit.model.ModelServer;
import dev.tandem.testkit.model.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What HTTP adds to a bundle, and whether a busy server in a small heap loses anything. */
@Command(
        name = "service",
        mixinStandardHelpOptions = true,
        description = "Measures tandem-engine serve. Exits 1 if a target is missed.")
public final class Main implements Callable<Integer> {
    private static final double MAX_ADDED_MILLIS = 5;
    private static final int TASKS = 30;
    private static final int WARM_ROUNDS = 15;
    private static final int ROUNDS = 15;

    @Option(names = "--repo", description = "A git repository, which is cloned. Default: the current directory.")
    private Path repository = Path.of(".");

    @Option(names = "--seconds", description = "How long the load lasts.")
    private int seconds = 30;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main()).execute(args));
    }

    @Override
    public Integer call() throws Exception {
        Path scratch = Files.createTempDirectory("tandem-service");
        Path clone = scratch.resolve("repository");
        try {
            git(
                    scratch,
                    "clone",
                    "--quiet",
                    "--shared",
                    repository.toAbsolutePath().toString(),
                    clone.toString());
            List<String> tasks = git(clone, "log", "--no-merges", "--format=%s", "-" + TASKS)
                    .lines()
                    .filter(line -> !line.isBlank())
                    .toList();
            try (ModelServer model = ModelServer.builder()
                            .keepRequests(1)
                            .start(request -> Reply.text("A few words of answer. ".repeat(10)));
                    Server server = new Server(scratch, clone, model);
                    RepoGraph graph = RepoGraph.open(clone)) {
                System.out.printf(
                        "%d files; the tasks are %d commit subjects%n",
                        graph.paths().size(), tasks.size());
                boolean quick = addedMillis(graph, server, tasks) <= MAX_ADDED_MILLIS;
                List<Path> edited = graph.contextBundle(tasks.get(0)).suggestedFirstReads().stream()
                        .map(clone::resolve)
                        .toList();
                boolean sound = new Load(server, tasks, clone, edited).run(Duration.ofSeconds(seconds));
                return quick && sound ? 0 : 1;
            }
        } finally {
            try (Stream<Path> files = Files.walk(scratch)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            }
        }
    }

    /** The two take turns, so that a busy machine slows both alike. */
    private static double addedMillis(RepoGraph graph, Server server, List<String> tasks)
            throws IOException, InterruptedException {
        Times direct = new Times();
        Times served = new Times();
        Map<String, Long> quickestDirect = new HashMap<>();
        Map<String, Long> quickestServed = new HashMap<>();
        for (int round = -WARM_ROUNDS; round < ROUNDS; round++) {
            for (String task : tasks) {
                long start = System.nanoTime();
                String expected = graph.contextBundle(task).toMarkdown();
                long middle = System.nanoTime();
                String answer = server.bundle(task);
                long end = System.nanoTime();
                if (!answer.equals(expected)) {
                    throw new IllegalStateException("The server's bundle differs for: " + task);
                }
                if (round >= 0) {
                    direct.add(middle - start);
                    served.add(end - middle);
                    quickestDirect.merge(task, middle - start, Math::min);
                    quickestServed.merge(task, end - middle, Math::min);
                }
            }
        }
        double added = served.millisAt(0.5) - direct.millisAt(0.5);
        System.out.printf(
                "bundle in process: %s%nbundle over HTTP:  %s%nHTTP adds %.2f ms to the median%n",
                direct, served, added);
        System.out.printf(
                "by each task's quickest round, which a busy machine disturbs least: %.2f and %.2f ms%n",
                medianMillis(quickestDirect.values()), medianMillis(quickestServed.values()));
        return added;
    }

    private static double medianMillis(Collection<Long> nanos) {
        Times times = new Times();
        nanos.forEach(times::add);
        return times.millisAt(0.5);
    }

    private static String git(Path folder, String... arguments) throws IOException, InterruptedException {
        Process git = new ProcessBuilder(
                        Stream.concat(Stream.of("git"), Stream.of(arguments)).toList())
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String output = new String(git.getInputStream().readAllBytes(), UTF_8);
        if (git.waitFor() != 0) {
            throw new IOException("git " + arguments[0] + " failed");
        }
        return output;
    }
}
