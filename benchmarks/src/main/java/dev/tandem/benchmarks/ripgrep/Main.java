package dev.tandem.benchmarks.ripgrep;

import dev.tandem.benchmarks.peer.Programs;
import dev.tandem.benchmarks.peer.Stopwatch;
import dev.tandem.repograph.IndexSummary;
import dev.tandem.repograph.RepoGraph;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "JAVA_OPTS=-Xmx1g benchmarks/run ripgrep",
        mixinStandardHelpOptions = true,
        description = "Indexes the JDK's own sources, and times bundles against one rg over the same tree.")
public final class Main implements Callable<Integer> {
    private static final List<String> TASKS = List.of(
            "ConcurrentHashMap.computeIfAbsent hangs when the function resizes the table",
            "HttpClient does not close an idle HTTP/2 connection after a GOAWAY frame",
            "DateTimeFormatter parses week-based years wrongly in strict mode",
            "Files.walk leaks a directory stream when the visitor throws",
            "javac crashes on a record pattern with a generic component inside a switch",
            "A JTable's header is not repainted after columns are dragged",
            "ZipFile reads the wrong size from a Zip64 extra field",
            """
            NumberFormatException for a large exponent
            Parsing a price from a file fails, although the value is in range and used to work.
            java.lang.NumberFormatException: Exponent overflow.
            \tat java.base/java.math.BigDecimal.<init>(BigDecimal.java:590)
            \tat java.base/java.util.Scanner.nextBigDecimal(Scanner.java:2750)
            """);

    @Option(names = "--work", description = "Where the sources are unpacked (default: ${DEFAULT-VALUE}).")
    private Path work = Path.of(System.getProperty("java.io.tmpdir"), "tandem-jdk-sources");

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        Path jdk = Path.of(System.getProperty("java.home"));
        if (!Files.isDirectory(work)) {
            ProcessBuilder unpack = new ProcessBuilder(
                    jdk.resolve("bin/jar").toString(),
                    "xf",
                    jdk.resolve("lib/src.zip").toString());
            Programs.output(unpack.directory(Files.createDirectories(work).toFile()), "");
        }
        long start = System.nanoTime();
        try (RepoGraph graph = RepoGraph.open(work)) {
            IndexSummary summary = graph.index();
            System.out.printf(
                    "%s, %d MB, in %.1f s on %d cores with a heap of %d MB%n",
                    summary,
                    summary.totalBytes() >> 20,
                    (System.nanoTime() - start) / 1e9,
                    Runtime.getRuntime().availableProcessors(),
                    Runtime.getRuntime().maxMemory() >> 20);
            double first = Stopwatch.median(
                    TASKS, 0, 1, task -> graph.contextBundle(task).toMarkdown());
            double warm = Stopwatch.median(
                    TASKS, 3, 5, task -> graph.contextBundle(task).toMarkdown());
            ProcessBuilder rg = new ProcessBuilder("rg", "--files-with-matches", "computeIfAbsent", work.toString());
            double grep = Stopwatch.median(List.of(rg), 2, 9, program -> Programs.output(program, ""));
            System.out.printf(
                    "rg: %.0f ms. Bundle: %.0f ms warm (%.2f of rg), %.0f ms for a task's first asking%n",
                    grep, warm, warm / grep, first);
            return warm < grep ? 0 : 1;
        }
    }
}
