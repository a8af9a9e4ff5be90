package dev.tandem.repograph.internal.rank.test;

import dev.tandem.repograph.AffectedFile;
import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.Edge;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.graph.Dependent;
import dev.tandem.repograph.internal.graph.DependentsWalk;
import dev.tandem.repograph.internal.graph.TestNames;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.resolve.Link;
import dev.tandem.repograph.internal.rank.Corpus;
import dev.tandem.repograph.internal.rank.RankingContext;
import dev.tandem.repograph.internal.rank.model.Model;
import dev.tandem.repograph.internal.rank.model.ModelFile;
import dev.tandem.repograph.internal.result.Affected;
import dev.tandem.repograph.internal.result.ChainedFile;
import dev.tandem.repograph.internal.result.FoundEdge;
import dev.tandem.repograph.internal.scan.FileRole;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tests of some changed files, best first, each with the evidence that ties it to them. */
public final class TestRanking {
    private static final Model WITH_HISTORY = ModelFile.load("tests", TestSignal.values());
    private static final Model WITHOUT_HISTORY = ModelFile.load("tests-without-history", TestSignal.values());
    private static final Model WITH_TASK = ModelFile.load("tests-with-task", TestSignal.values());

    private static final Model BY_LINES = ModelFile.load("tests-by-lines", TestSignal.values());

    /** How many changed files are weighed together. The tests of the rest are found by name and by links alone. */
    private static final int MAX_WEIGHED = 24;

    private static final int MAX_SYMBOLS = 40;

    private final Corpus corpus;
    private final Snapshot snapshot;
    private final int[] changed;

    /** The tests near the change. Only their chains count towards a score. */
    private final Map<Integer, Dependent> reached = new LinkedHashMap<>();

    /** Those, and then every other test with a chain to the change. */
    private final Map<Integer, Dependent> chains = new LinkedHashMap<>();

    /** {@code near} and {@code far} are what the quick and the thorough walk reached, best first; they may be empty. */
    public TestRanking(Corpus corpus, int[] changed, List<Dependent> near, List<Dependent> far) {
        this.corpus = corpus;
        this.changed = changed;
        snapshot = corpus.snapshot();
        near.stream().filter(this::isTest).forEach(each -> reached.put(each.file(), each));
        chains.putAll(reached);
        far.stream().filter(this::isTest).forEach(each -> chains.putIfAbsent(each.file(), each));
    }

    private boolean isTest(Dependent dependent) {
        return snapshot.role(dependent.file()).isTesting();
    }

    /** Ranks the tests for a task. {@code taskScores} has each file's text score for it. */
    public Stream<AffectedFile> forTask(double[] taskScores) {
        return rank(WITH_TASK, taskScores, any -> true);
    }

    /** Ranks the tests for a change: by its symbols, unless it has a whole file of source. */
    public Stream<AffectedFile> forChange(List<DependentsWalk.Seed> seeds) {
        Predicate<Link> leadsToChange = link -> seeds.stream().anyMatch(seed -> seed.isTargetOf(link));
        List<DependentsWalk.Seed> byLines =
                seeds.stream().filter(seed -> !seed.whole()).toList();
        if (byLines.isEmpty() || seeds.stream().anyMatch(seed -> seed.whole() && isWeighed(seed.file()))) {
            return rank(
                    corpus.timeline().commitCount() > 0 ? WITH_HISTORY : WITHOUT_HISTORY, new double[0], leadsToChange);
        }
        return rank(BY_LINES, scoresFor(corpus, byLines), leadsToChange);
    }

    private boolean isWeighed(int file) {
        return snapshot.isCode(file) && snapshot.role(file) != FileRole.TEST;
    }

    /** Each file's text score for the changed symbols, whose names and signatures stand in for a task. */
    public static double[] scoresFor(Corpus corpus, List<DependentsWalk.Seed> seeds) {
        List<Definition> symbols = seeds.stream()
                .flatMap(seed -> seed.definitions().stream()
                        .mapToObj(index -> corpus.snapshot().definition(seed.file(), index)))
                .limit(MAX_SYMBOLS)
                .toList();
        String title = symbols.stream().map(Definition::name).collect(Collectors.joining(" "));
        String body = symbols.stream()
                .map(symbol -> symbol.owner() + " " + symbol.signature())
                .collect(Collectors.joining("\n"));
        return RankingContext.of(corpus, title + "\n" + body).textScores();
    }

    /** Each test is tied to the change only as it is taken, since that resolves its links. */
    private Stream<AffectedFile> rank(Model model, double[] taskScores, Predicate<Link> leadsToChange) {
        Set<String> seen = new HashSet<>();
        int[] subjects = Arrays.stream(changed)
                .filter(file -> snapshot.role(file) != FileRole.TEST)
                .toArray();
        return Stream.of(
                        Arrays.stream(changed).mapToObj(this::itself).flatMap(Optional::stream),
                        weighed(
                                Arrays.stream(subjects)
                                        .filter(this::isWeighed)
                                        .limit(MAX_WEIGHED)
                                        .toArray(),
                                model,
                                taskScores,
                                leadsToChange),
                        namedForRest(subjects),
                        linked())
                .reduce(Stream.empty(), Stream::concat)
                .filter(test -> seen.add(test.path()));
    }

    /** The tests from which a chain of links leads to the change, strongest first. */
    private Stream<AffectedFile> linked() {
        return chains.values().stream()
                .filter(each -> TestNames.isRunnable(snapshot, each.file()))
                .map(each -> asTest(each.chain()));
    }

    private Optional<AffectedFile> itself(int file) {
        if (snapshot.role(file) == FileRole.TEST && TestNames.isRunnable(snapshot, file)) {
            return Optional.of(new Affected(
                    snapshot.path(file), 1, Relation.TESTS, "is a changed test", Confidence.EXTRACTED, List.of()));
        }
        return snapshot.facts(file).definitions().stream()
                .filter(definition -> definition.kind() == SymbolKind.MODULE
                        && definition.name().matches("tests?"))
                .filter(module -> module.endLine() > module.startLine())
                .findFirst()
                .map(module -> new Affected(
                        snapshot.path(file),
                        module.line(),
                        Relation.TESTS,
                        "holds its own tests",
                        Confidence.EXTRACTED,
                        List.of()));
    }

    private Stream<AffectedFile> weighed(
            int[] subjects, Model model, double[] taskScores, Predicate<Link> leadsToChange) {
        if (subjects.length == 0) {
            return Stream.empty();
        }
        TestCandidates candidates = new TestCandidates(corpus, subjects, taskScores, List.copyOf(reached.values()));
        int[] tests = candidates.tests();
        double[] scores = model.scores(candidates.signals());
        return Arrays.stream(TestReasons.listed(candidates.signals(), scores, row -> reached.containsKey(tests[row])))
                .mapToObj(row -> tie(tests[row], subjects, leadsToChange)
                        .orElseGet(() ->
                                inferred(tests[row], String.join("; ", TestReasons.of(candidates.signals(), row)))));
    }

    private Stream<AffectedFile> namedForRest(int[] subjects) {
        return Arrays.stream(subjects)
                .skip(MAX_WEIGHED)
                .boxed()
                .flatMap(file -> Arrays.stream(TestNames.tests(snapshot, file)).mapToObj(test -> named(test, file)));
    }

    /** A link from the test to the change, or else to another part of a changed file, or else its name, or else a longer chain. */
    private Optional<AffectedFile> tie(int test, int[] subjects, Predicate<Link> leadsToChange) {
        Dependent reach = reached.get(test);
        if (reach != null && reach.chain().size() == 1) {
            return Optional.of(asTest(reach.chain()));
        }
        Optional<AffectedFile> linked = Stream.concat(
                        corpus.graph().codeUses(test).stream(), corpus.graph().imports(test).stream())
                .filter(link -> Arrays.stream(subjects).anyMatch(file -> file == link.targetFile()))
                .min(Comparator.comparing(Link::confidence).thenComparing(link -> link.relation() != Relation.CALLS))
                .map(link -> {
                    AffectedFile user = asTest(List.of(FoundEdge.of(snapshot, test, link)));
                    if (leadsToChange.test(link)) {
                        return user;
                    }
                    Dependent indirect = chains.get(test);
                    return indirect != null ? asTest(indirect.chain()) : besideChange(user);
                });
        return linked.or(() -> Arrays.stream(subjects)
                        .filter(file -> TestNames.isNamedFor(snapshot.path(test), snapshot.path(file)))
                        .mapToObj(file -> named(test, file))
                        .findFirst())
                .or(() -> Optional.ofNullable(chains.get(test)).map(each -> asTest(each.chain())));
    }

    private static AffectedFile besideChange(AffectedFile test) {
        String reason = test.reason() + ", but no chain to the changed lines was found";
        return new Affected(test.path(), test.line(), Relation.TESTS, reason, Confidence.INFERRED, test.chain());
    }

    private AffectedFile named(int test, int file) {
        return inferred(test, "is named for " + snapshot.path(file));
    }

    private AffectedFile inferred(int test, String reason) {
        return new Affected(snapshot.path(test), 1, Relation.TESTS, reason, Confidence.INFERRED, List.of());
    }

    private static AffectedFile asTest(List<Edge> chain) {
        AffectedFile user = new ChainedFile(List.copyOf(chain));
        return new Affected(user.path(), user.line(), Relation.TESTS, user.reason(), user.confidence(), user.chain());
    }
}
