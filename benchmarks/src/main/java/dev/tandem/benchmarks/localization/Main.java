package dev.tandem.benchmarks.localization;

import dev.tandem.benchmarks.peer.CodeGraph;
import dev.tandem.benchmarks.peer.PlainBm25;
import dev.tandem.repograph.AffectedFile;
import dev.tandem.repograph.BundleQuery;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.repograph.RepoOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "benchmarks/run localization",
        mixinStandardHelpOptions = true,
        description = "Checks out each case's commit, and scores the answers that a user would get there.")
public final class Main implements Callable<Integer> {
    enum Contestant {
        TANDEM,
        BM25,
        CODEGRAPH
    }

    @Mixin
    private Mirrors mirrors = new Mirrors();

    @Option(names = "--sample", paramLabel = "N", description = "Only this many real issues, drawn by a fixed seed.")
    private @Nullable Integer sample;

    @Option(
            names = "--contestants",
            split = ",",
            defaultValue = "tandem",
            description = "Any of ${COMPLETION-CANDIDATES}.")
    private Set<Contestant> contestants = Set.of();

    @Option(names = "--no-history", description = "Rank without git history.")
    private boolean noHistory;

    @Option(names = "--spans-and-tests", description = "Score those too, which takes several times as long.")
    private boolean spansAndTests;

    private final Map<Contestant, Tally> files = new EnumMap<>(Contestant.class);
    private final Tally spans = new Tally();
    private final Tally tests = new Tally();

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        List<Case> cases = sample == null ? mirrors.cases() : Case.draw(mirrors.cases(), sample);
        for (Map.Entry<String, List<Case>> repo : Case.byRepo(cases).entrySet()) {
            System.err.println(repo.getKey() + ": " + repo.getValue().size() + " cases");
            score(repo.getKey(), repo.getValue());
        }
        files.forEach((contestant, tally) -> System.out.println("Files, by " + contestant + "\n" + tally.table()));
        if (spansAndTests) {
            System.out.println("The first span of each changed file\n" + spans.table());
            System.out.println("Tests, from the changed files alone\n" + tests.table());
        }
        return 0;
    }

    private void score(String repo, List<Case> cases) throws IOException {
        Path clone = mirrors.clone(repo);
        Files.writeString(
                Files.createDirectories(clone.resolve(".git/info")).resolve("exclude"), CodeGraph.INDEX_FOLDER + "\n");
        RepoOptions options = RepoOptions.defaults().cacheFolder(mirrors.cache(repo));
        RepoGraph graph = null;
        for (Case each : Mirrors.inOrder(clone, cases)) {
            Mirrors.checkOut(clone, each.commit());
            if (contestants.contains(Contestant.BM25)) {
                add(Contestant.BM25, each, PlainBm25.files(clone, each.task()));
            }
            if (contestants.contains(Contestant.CODEGRAPH)) {
                add(Contestant.CODEGRAPH, each, new CodeGraph(mirrors.work()).files(clone, each.id(), each.task()));
            }
            if (contestants.contains(Contestant.TANDEM)) {
                graph = graph != null ? graph : RepoGraph.open(clone, noHistory ? options.withoutHistory() : options);
                graph.refresh();
                add(Contestant.TANDEM, each, graph.contextBundle(each.task()).suggestedFirstReads());
                if (spansAndTests) {
                    scoreSpansAndTests(graph, each);
                }
            }
        }
    }

    private void scoreSpansAndTests(RepoGraph graph, Case each) {
        for (String file : each.files()) {
            spans.add(
                    each,
                    graph.contextBundle(BundleQuery.of(each.task()).scope(file)).spans().stream()
                            .limit(1)
                            .anyMatch(span -> each.changes(file, span.startLine(), span.endLine())));
        }
        if (!each.tests().isEmpty()) {
            tests.add(
                    each,
                    graph.testTargets(each.files()).items().stream()
                            .map(AffectedFile::path)
                            .toList(),
                    each.tests());
        }
    }

    private void add(Contestant contestant, Case each, List<String> answer) {
        files.computeIfAbsent(contestant, any -> new Tally()).add(each, answer, each.files());
    }
}
