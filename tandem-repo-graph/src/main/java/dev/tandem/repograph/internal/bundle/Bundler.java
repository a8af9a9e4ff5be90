package dev.tandem.repograph.internal.bundle;

import dev.tandem.repograph.AffectedFile;
import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.Edge;
import dev.tandem.repograph.FileLines;
import dev.tandem.repograph.RankedFile;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.Span;
import dev.tandem.repograph.Symbol;
import dev.tandem.repograph.TreeState;
import dev.tandem.repograph.internal.gaps.Gaps;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.resolve.Link;
import dev.tandem.repograph.internal.rank.Corpus;
import dev.tandem.repograph.internal.rank.RankingContext;
import dev.tandem.repograph.internal.rank.file.NamedSymbol;
import dev.tandem.repograph.internal.rank.file.Ranking;
import dev.tandem.repograph.internal.rank.model.Model;
import dev.tandem.repograph.internal.rank.span.Piece;
import dev.tandem.repograph.internal.rank.test.TestRanking;
import dev.tandem.repograph.internal.result.FoundEdge;
import dev.tandem.repograph.internal.result.FoundSymbol;
import dev.tandem.repograph.internal.result.QuotedSpan;
import dev.tandem.repograph.internal.result.ScoredFile;
import dev.tandem.repograph.internal.scan.Scope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Gathers a bundle: ranks the files, then finds their spans, symbols, edges and tests. */
public final class Bundler {
    private static final int FILES_WITH_SPANS = 16;
    private static final int SPANS_PER_FILE = 3;
    private static final double MIN_CHANCE_OF_FURTHER_SPAN = 0.08;

    /** What a file that the caller asked for is taken to be worth. */
    private static final double CHANCE_OF_PINNED = 0.5;

    private static final double MIN_CHANCE = 0.001;

    // How many pieces are looked at line by line: more than any budget can hold.
    private static final int MIN_PIECES_PACKED = 40;
    private static final int BUDGET_PER_PIECE = 200;

    private static final int FILES_WITH_EDGES = 6;
    private static final int FILES_WITH_TESTS = 2;
    private static final int MAX_TESTS = 5;

    /** A bundle's query, with clean paths. */
    public record Request(
            String task,
            int limit,
            Scope scope,
            Budget budget,
            List<String> required,
            List<String> changed,
            List<FileLines> seen) {}

    private final Corpus corpus;
    private final Models models;
    private final SeenLines seen;
    private final Snapshot snapshot;
    private final Request request;
    private final RankingContext context;
    private final Ranking ranking;

    /** The files that the caller put first, with why. */
    private final Map<Integer, String> pinned = new LinkedHashMap<>();

    private final List<Integer> files;
    private final Map<Integer, Integer> firstLines = new HashMap<>();

    private Bundler(Corpus corpus, Models models, Request request) {
        this.models = models;
        this.corpus = corpus;
        this.request = request;
        snapshot = corpus.snapshot();
        context = RankingContext.of(corpus, request.task());
        seen = new SeenLines(snapshot, request.seen());
        Model model = corpus.timeline().commitCount() > 0 ? models.files() : models.filesWithoutHistory();
        ranking = new Ranking(context, this::inScope, model, models.confidence());
        visible(request.required()).forEach(file -> pinned.put(file, "required"));
        int required = pinned.size();
        // Changed files lead, but may not crowd out all that the task itself points to.
        visible(request.changed())
                .limit(Math.max(1, request.limit() / 2))
                .forEach(file -> pinned.putIfAbsent(file, "changed"));
        Set<Integer> chosen = new LinkedHashSet<>(pinned.keySet());
        chosen.addAll(ranking.top(request.limit()));
        files = chosen.stream().limit(Math.max(required, request.limit())).toList();
    }

    /** {@code stateOf} says what state an answer that names the paths describes. */
    public static Bundle gather(
            Corpus corpus, Models models, Request request, Gaps gaps, Function<Collection<String>, TreeState> stateOf) {
        return new Bundler(corpus, models, request).gather(gaps, stateOf);
    }

    private Bundle gather(Gaps gaps, Function<Collection<String>, TreeState> stateOf) {
        List<LikelyPiece> pieces = pieces();
        List<Span> spans = spans(pieces);
        List<AffectedFile> tests = tests();
        TreeState state = stateOf.apply(files.stream().map(snapshot::path).toList());

        int[] matching = ranking.matching().toArray();
        int outside =
                (int) Arrays.stream(matching).filter(file -> !inScope(file)).count();
        int omitted = matching.length
                - outside
                - (int) files.stream()
                        .filter(file -> Arrays.binarySearch(matching, file) >= 0)
                        .count();
        return new Bundle(
                request.task(),
                files.stream().map(this::explain).toList(),
                pinned.size(),
                omitted,
                outside,
                symbols(spans),
                spans,
                excerpts(pieces),
                edges(),
                tests,
                new BundleGaps(context, request, gaps).of(files, ranking, tests, state, outside),
                state,
                request.budget());
    }

    private RankedFile explain(int file) {
        RankedFile ranked = ranking.explain(file, firstLines.getOrDefault(file, 1));
        String why = pinned.get(file);
        if (why == null) {
            return ranked;
        }
        double lead = files.stream()
                        .filter(other -> !pinned.containsKey(other))
                        .findFirst()
                        .map(other -> ranking.explain(other, 1).score())
                        .orElse(0.0)
                + pinned.size()
                - files.indexOf(file);
        List<RankedFile.Evidence> evidence = new ArrayList<>(ranked.evidence());
        evidence.add(0, new ScoredFile.Part(why, lead - ranked.score()));
        return new ScoredFile(
                ranked.path(),
                ranked.line(),
                ranked.probability() > 0 ? why + "; " + ranked.reason() : why,
                ranked.probability(),
                List.copyOf(evidence));
    }

    /** The pieces of the first files that have not been seen, likeliest first. */
    private List<LikelyPiece> pieces() {
        int[] first = files.stream()
                .limit(FILES_WITH_SPANS)
                .mapToInt(Integer::intValue)
                .toArray();
        corpus.graph().linkAll(first);
        return Arrays.stream(first)
                .boxed()
                .flatMap(file -> LikelyPiece.of(context, ranking.reading(file), chance(file), models.spans()).stream())
                .filter(each -> !seen.hasAll(
                        each.reading(), each.piece().first(), each.piece().last()))
                .sorted(Comparator.comparingDouble(each -> -each.chance()))
                .toList();
    }

    private double chance(int file) {
        return Math.max(ranking.probability(file), pinned.containsKey(file) ? CHANCE_OF_PINNED : MIN_CHANCE);
    }

    /** The best piece of each file, and those next best that are likely too. That of the first file leads. */
    private List<Span> spans(List<LikelyPiece> pieces) {
        Map<Integer, Integer> counts = new HashMap<>();
        List<Span> spans = new ArrayList<>();
        for (LikelyPiece each : pieces) {
            int count = counts.merge(each.file(), 1, Integer::sum);
            if (count == 1
                    || (count <= SPANS_PER_FILE && each.inFile() >= MIN_CHANCE_OF_FURTHER_SPAN && !each.isImports())) {
                Span span = span(each);
                spans.add(count == 1 && each.file() == files.get(0) ? 0 : spans.size(), span);
                firstLines.putIfAbsent(
                        each.file(),
                        span.symbol()
                                .map(Symbol::line)
                                .filter(each.piece()::holds)
                                .orElse(span.startLine()));
            }
        }
        return List.copyOf(spans);
    }

    private Span span(LikelyPiece likely) {
        Piece piece = likely.piece();
        return new QuotedSpan(
                snapshot.path(likely.file()),
                piece.first(),
                piece.last(),
                piece.definition() == Definition.TOP_LEVEL
                        ? Optional.empty()
                        : Optional.of(symbol(likely.file(), piece.definition())),
                likely.reading().text().quote(piece.first(), piece.last()));
    }

    private List<Excerpt> excerpts(List<LikelyPiece> pieces) {
        int count = Math.max(MIN_PIECES_PACKED, request.budget().most() / BUDGET_PER_PIECE);
        return new Packing(context, models.blocks(), seen).order(pieces.subList(0, Math.min(count, pieces.size())));
    }

    /** Those that the task names, then those of the best spans. */
    private List<Symbol> symbols(List<Span> spans) {
        Stream<Symbol> named = ranking.namedSymbols().stream()
                .filter(symbol -> files.contains(symbol.file()))
                .sorted(Comparator.comparing(NamedSymbol::zone)
                        .thenComparingDouble(symbol -> -symbol.strength() * ranking.probability(symbol.file())))
                .limit((request.limit() + 1) / 2)
                .map(symbol -> symbol(symbol.file(), symbol.definition()));
        return Stream.concat(named, spans.stream().flatMap(span -> span.symbol().stream()))
                .distinct()
                .limit(request.limit())
                .toList();
    }

    private Symbol symbol(int file, int definition) {
        return FoundSymbol.of(snapshot.path(file), snapshot.definition(file, definition));
    }

    /** The most telling edge from each of the best files to each other file of the bundle. */
    private List<Edge> edges() {
        List<Edge> edges = new ArrayList<>();
        for (int file : files.subList(0, Math.min(FILES_WITH_EDGES, files.size()))) {
            Map<Integer, Link> best = new HashMap<>();
            Comparator<Link> telling = Comparator.<Link, Confidence>comparing(Link::confidence)
                    .thenComparingInt(
                            link -> List.of(Relation.EXTENDS, Relation.CALLS, Relation.IMPORTS, Relation.REFERENCES)
                                    .indexOf(link.relation()))
                    .thenComparingInt(link -> Math.abs(link.line() - firstLines.getOrDefault(file, 1)));
            Stream.concat(corpus.graph().codeUses(file).stream(), corpus.graph().imports(file).stream())
                    .filter(link -> link.targetFile() != file)
                    .forEach(link -> best.merge(
                            link.targetFile(), link, (one, other) -> telling.compare(one, other) <= 0 ? one : other));
            files.stream()
                    .map(best::get)
                    .filter(Objects::nonNull)
                    .forEach(link -> edges.add(FoundEdge.of(snapshot, file, link)));
        }
        return edges.stream().limit(request.limit()).toList();
    }

    private List<AffectedFile> tests() {
        Stream<Integer> subjects = request.changed().isEmpty()
                ? files.stream()
                        .filter(file ->
                                snapshot.isCode(file) && !snapshot.role(file).isTesting())
                        .limit(FILES_WITH_TESTS)
                : visible(request.changed());
        return new TestRanking(corpus, subjects.mapToInt(Integer::intValue).toArray(), List.of(), List.of())
                .forTask(context.textScores())
                .filter(test -> request.scope().covers(test.path()))
                .limit(request.changed().isEmpty() ? Math.min(MAX_TESTS, request.limit()) : request.limit())
                .toList();
    }

    private Stream<Integer> visible(List<String> paths) {
        return paths.stream()
                .map(snapshot::file)
                .filter(file -> file != Sources.NO_FILE && inScope(file))
                .distinct();
    }

    private boolean inScope(int file) {
        return request.scope().covers(snapshot.path(file));
    }
}
