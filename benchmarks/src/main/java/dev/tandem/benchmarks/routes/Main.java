package dev.tandem.benchmarks.routes;

import dev.tandem.repograph.RepoGraph;
import dev.tandem.repograph.RepoOptions;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.SymbolQuery;
import dev.tandem.repograph.internal.scan.FileRole;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Exits with 1 unless the two sets are equal. */
@Command(
        name = "benchmarks/run routes",
        mixinStandardHelpOptions = true,
        description = "Compares an application's routes in the graph with those that it reports.")
public final class Main implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "REPO")
    private Path repository = Path.of(".");

    @Parameters(
            index = "1",
            paramLabel = "FILE",
            description =
                    "The routes of the application's own handlers, one a line, as in: GET /owners/{id}. ANY stands for every method.")
    private Path reportedFile = Path.of(".");

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main()).execute(args));
    }

    @Override
    public Integer call() throws IOException {
        Set<String> reported = new TreeSet<>(Files.readAllLines(reportedFile));
        Set<String> found = new TreeSet<>();
        try (RepoGraph graph = RepoGraph.open(repository, RepoOptions.defaults().pinned())) {
            graph.symbol(SymbolQuery.all(SymbolKind.ROUTE).limit(10_000)).items().stream()
                    .filter(route -> !FileRole.of(route.path(), true).isTesting())
                    .forEach(route -> found.add(route.name()));
        }
        System.out.printf(
                "%d of %d reported routes were found%n",
                reported.stream().filter(found::contains).count(), reported.size());
        reported.stream()
                .filter(route -> !found.contains(route))
                .forEach(route -> System.out.println("missed " + route));
        found.stream()
                .filter(route -> !reported.contains(route))
                .forEach(route -> System.out.println("not reported " + route));
        return found.equals(reported) ? 0 : 1;
    }
}
