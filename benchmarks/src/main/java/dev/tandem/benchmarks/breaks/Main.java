package dev.tandem.benchmarks.breaks;

import dev.tandem.repograph.AffectedFile;
import dev.tandem.repograph.ImpactQuery;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.repograph.Results;
import dev.tandem.repograph.Symbol;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.SymbolQuery;
import dev.tandem.repograph.internal.text.DottedNames;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Edits the checkout that it is given, and puts each file back. */
@Command(
        name = "benchmarks/run breaks",
        mixinStandardHelpOptions = true,
        description =
                "Makes one Java method at a time throw, and counts the failing test classes that the graph lists.")
public final class Main implements Callable<Integer> {
    private static final Pattern BODY = Pattern.compile("(?s)(\\)\\s*(?:throws [\\w., ]+)?\\{)");
    private static final Pattern FAILED = Pattern.compile("<testsuite [^>]*(?:errors|failures)=\"[1-9]");
    private static final int NO_LIMIT = 10_000;

    @Parameters(index = "0", paramLabel = "REPO", description = "A clean checkout, which is edited.")
    private Path repository = Path.of(".");

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "COMMAND",
            description = "After --, the command that runs all its tests and writes Surefire's reports.")
    private List<String> command = List.of();

    @Option(names = "--methods", description = "How many methods to break that some test notices (default: 30).")
    private int methods = 30;

    @Option(names = "--seed")
    private long seed = 1;

    private int failing;
    private int listed;
    private int listedWithoutLimit;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main()).execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Set<String> failAnyway = failingClasses();
        try (RepoGraph graph = RepoGraph.open(repository)) {
            List<Symbol> candidates = new ArrayList<>(
                    graph.symbol(SymbolQuery.all(SymbolKind.METHOD).limit(NO_LIMIT))
                            .items());
            candidates.removeIf(method -> !method.path().matches("(.*/)?src/main/.*\\.java")
                    || method.owner().endsWith(method.name()));
            Collections.shuffle(candidates, new Random(seed));
            int noticed = 0;
            for (int i = 0; i < candidates.size() && noticed < methods; i++) {
                noticed += tryBreaking(candidates.get(i), graph, failAnyway) ? 1 : 0;
            }
            System.out.printf(
                    "%d methods broke %d test classes. Listed: %d by default, and %d with no limit%n",
                    noticed, failing, listed, listedWithoutLimit);
        }
        return 0;
    }

    /** Whether any test noticed. */
    private boolean tryBreaking(Symbol method, RepoGraph graph, Set<String> failAnyway)
            throws IOException, InterruptedException {
        Path file = repository.resolve(method.path());
        String original = Files.readString(file);
        List<String> lines = List.of(original.split("(?<=\n)", -1));
        String body = String.join("", lines.subList(method.line() - 1, method.endLine()));
        if (!BODY.matcher(body).find()) {
            return false;
        }
        Files.writeString(
                file,
                String.join("", lines.subList(0, method.line() - 1))
                        + BODY.matcher(body).replaceFirst("$1\nif (true) throw new Error();")
                        + String.join("", lines.subList(method.endLine(), lines.size())));
        try {
            Set<String> byDefault = classes(graph.testTargets(ImpactQuery.since("HEAD")));
            Set<String> all =
                    classes(graph.testTargets(ImpactQuery.since("HEAD").limit(NO_LIMIT)));
            Set<String> failed = failingClasses();
            failed.removeAll(failAnyway);
            List<String> missed =
                    failed.stream().filter(test -> !byDefault.contains(test)).toList();
            failing += failed.size();
            listed += failed.size() - missed.size();
            listedWithoutLimit += (int) failed.stream().filter(all::contains).count();
            System.out.printf(
                    "%s:%d %s: %d listed, %d fail, missed %s%n",
                    method.path(), method.line(), method.qualifiedName(), byDefault.size(), failed.size(), missed);
            return !failed.isEmpty();
        } finally {
            Files.writeString(file, original);
        }
    }

    private static Set<String> classes(Results<AffectedFile> tests) {
        return tests.items().stream().map(test -> RepoPaths.stem(test.path())).collect(Collectors.toSet());
    }

    /** By their simple names. */
    private Set<String> failingClasses() throws IOException, InterruptedException {
        for (Path report : reports()) {
            Files.delete(report);
        }
        new ProcessBuilder(command)
                .directory(repository.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start()
                .waitFor();
        Set<String> failed = new TreeSet<>();
        for (Path report : reports()) {
            if (FAILED.matcher(Files.readString(report)).find()) {
                failed.add(
                        DottedNames.lastPart(RepoPaths.stem(report.getFileName().toString()))
                                .replaceFirst("\\$.*", ""));
            }
        }
        return failed;
    }

    private List<Path> reports() throws IOException {
        try (Stream<Path> files = Files.walk(repository)) {
            return files.filter(file -> file.toString().matches(".*surefire-reports.TEST-.*\\.xml"))
                    .toList();
        }
    }
}
