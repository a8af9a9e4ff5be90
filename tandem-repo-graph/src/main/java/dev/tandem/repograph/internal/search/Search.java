package dev.tandem.repograph.internal.search;

import dev.tandem.repograph.Hit;
import dev.tandem.repograph.MatchedLine;
import dev.tandem.repograph.Symbol;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.gaps.Gaps;
import dev.tandem.repograph.internal.graph.Node;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.index.Workers;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.FileFacts;
import dev.tandem.repograph.internal.rank.Corpus;
import dev.tandem.repograph.internal.rank.RankingContext;
import dev.tandem.repograph.internal.rank.model.Order;
import dev.tandem.repograph.internal.rank.task.Words;
import dev.tandem.repograph.internal.result.FoundHit;
import dev.tandem.repograph.internal.result.FoundSymbol;
import dev.tandem.repograph.internal.result.LimitedList;
import dev.tandem.repograph.internal.scan.FileRole;
import dev.tandem.repograph.internal.scan.Scope;
import dev.tandem.repograph.internal.text.RepoPaths;
import dev.tandem.repograph.internal.text.SourceText;
import dev.tandem.repograph.internal.text.TermTable;
import dev.tandem.repograph.internal.text.Terms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Looks for a text in paths, symbols, keys, headings and imports, then in the files' text, and last for its words. */
public final class Search {
    /** Imports are not indexed apart, so they are looked for in the files whose text matches best. */
    private static final int FILES_FOR_IMPORTS = 200;

    /** No label is as long as this, so a longer query is only looked for in text. */
    private static final int MAX_LABEL_CHARS = 500;

    private static final double OFF_SOURCE = 0.6;
    private static final double FOREIGN = 0.1;

    private static final int MAX_LINES = 5;

    /** How many files may be read in vain: they have the text's words, but not the text. */
    private static final int MAX_MISSES = 200;

    private record Match(
            int file,
            int line,
            MatchKind fit,
            boolean exact,
            boolean inText,
            Hit.Kind kind,
            String label,
            String reason,
            Optional<Symbol> symbol) {}

    private final Snapshot snapshot;
    private final RankingContext context;
    private final Scope scope;
    private final ExactText exact;
    private final BitSet quoted = new BitSet();
    private final double[] scores;
    private final List<Match> matches = new ArrayList<>();

    private Search(Corpus corpus, String text, Scope scope) {
        this.scope = scope;
        exact = new ExactText(text);
        snapshot = corpus.snapshot();
        context = RankingContext.of(corpus, text);
        scores = IntStream.range(0, snapshot.size())
                .mapToDouble(file -> context.textScores()[file]
                        * (isForeign(file) ? FOREIGN : corpus.isSource(file) ? 1 : OFF_SOURCE))
                .toArray();
    }

    public static LimitedList<Hit> find(Corpus corpus, String text, Scope scope, int limit, Gaps gaps) {
        Search search = new Search(corpus, text, scope);
        if (text.length() <= MAX_LABEL_CHARS) {
            search.labels(text);
            search.inText(text, limit, gaps);
        }
        return search.cut(limit);
    }

    private void labels(String text) {
        MatchKind.Needle needle = new MatchKind.Needle(text);
        for (int file = 0; file < snapshot.size(); file++) {
            String path = snapshot.path(file);
            if (scores[file] > 0 || path.contains(text)) {
                Optional<MatchKind> fit = needle.fit(RepoPaths.stem(path))
                        .or(() -> needle.fit(RepoPaths.name(path)))
                        .or(() -> needle.fit(path));
                add(file, fit, 1, Hit.Kind.FILE, path, Optional.empty());
            }
        }
        BitSet files = new BitSet();
        SymbolSearch.filesNaming(snapshot, needle.words).forEach(files::set);
        Arrays.stream(Order.top(scores, FILES_FOR_IMPORTS, this::inScope)).forEach(files::set);
        Arrays.stream(snapshot.filesDefining(text)).forEach(files::set);
        MatchKind.Needle dotted = new MatchKind.Needle(Node.dotted(text));
        files.stream()
                .forEach(file -> facts(file, needle, dotted, Node.dotted(text).contains(".")));
        if (files.isEmpty() && matches.isEmpty()) {
            for (Symbol symbol : SymbolSearch.find(snapshot, text, EnumSet.allOf(SymbolKind.class))) {
                add(
                        snapshot.file(symbol.path()),
                        Optional.of(MatchKind.PART),
                        symbol.line(),
                        Hit.Kind.SYMBOL,
                        symbol.name(),
                        Optional.of(symbol));
            }
        }
    }

    /** The index says which files have all the words, and reading them says which have the text itself. */
    private void inText(String text, int limit, Gaps gaps) {
        BitSet candidates = snapshot.filesWithAll(Terms.words(text));
        BitSet withWholeNames = snapshot.filesWithAll(Terms.of(text));
        List<Match> listed = matches.stream().filter(Match::exact).toList();
        listed.forEach(match -> candidates.clear(match.file()));
        long wanted = limit
                - listed.stream()
                        .filter(match ->
                                inScope(match.file()) && !isForeign(match.file()) && match.kind() != Hit.Kind.IMPORT)
                        .count();
        List<Integer> likeliestFirst = candidates.stream()
                .filter(this::inScope)
                .boxed()
                .sorted(Comparator.comparing(this::isForeign)
                        .thenComparing(file -> !withWholeNames.get(file))
                        .thenComparingDouble(file -> -scores[file]))
                .toList();
        for (int i = 0, found = 0; i < likeliestFirst.size() && found < wanted; i++) {
            if (i - found == MAX_MISSES) {
                gaps.add("The search stopped early, and other files may have the exact text; narrow the scope.");
                return;
            }
            Workers.checkInterrupt();
            int file = likeliestFirst.get(i);
            OptionalInt line = snapshot.lines(file)
                    .map(source -> exact.linesOf(source).findFirst())
                    .orElse(OptionalInt.empty());
            if (line.isPresent()) {
                found++;
                matches.add(ofText(file, line.getAsInt(), MatchKind.IN_TEXT));
            }
        }
    }

    private Match ofText(int file, int line, MatchKind fit) {
        boolean isExact = fit == MatchKind.IN_TEXT;
        String reason = isExact ? "the text has it" : "the text has some of its words";
        return new Match(file, line, fit, isExact, true, Hit.Kind.FILE, snapshot.path(file), reason, Optional.empty());
    }

    private void facts(int file, MatchKind.Needle needle, MatchKind.Needle dotted, boolean qualified) {
        FileFacts facts = snapshot.facts(file);
        for (Definition definition : facts.definitions()) {
            Optional<MatchKind> fit = dotted.fit(qualified ? definition.qualifiedName() : definition.name());
            add(
                    file,
                    fit,
                    definition.line(),
                    Hit.Kind.SYMBOL,
                    definition.name(),
                    fit.map(any -> FoundSymbol.of(snapshot.path(file), definition)));
        }
        facts.configKeys()
                .forEach(key ->
                        add(file, needle.fit(key.key()), key.line(), Hit.Kind.CONFIG_KEY, key.key(), Optional.empty()));
        facts.headings()
                .forEach(heading -> add(
                        file,
                        needle.fit(heading.title()),
                        heading.line(),
                        Hit.Kind.HEADING,
                        heading.title(),
                        Optional.empty()));
        facts.imports()
                .forEach(each -> add(
                        file,
                        needle.fit(each.target()),
                        each.line(),
                        Hit.Kind.IMPORT,
                        each.target(),
                        Optional.empty()));
    }

    private void add(
            int file, Optional<MatchKind> fit, int line, Hit.Kind kind, String label, Optional<Symbol> symbol) {
        String what = switch (kind) {
            case FILE -> "the path ";
            case SYMBOL -> "the name ";
            case IMPORT -> "the import ";
            case CONFIG_KEY -> "the key ";
            case HEADING -> "the heading ";
        };
        // A qualified name, however it is written, is exact if it names the symbol.
        boolean named = symbol.filter(found -> !found.owner().isEmpty() && fit.equals(Optional.of(MatchKind.EXACT)))
                .isPresent();
        fit.ifPresent(how -> matches.add(new Match(
                file,
                line,
                how,
                named || exact.isIn(symbol.map(Symbol::qualifiedName).orElse(label)),
                false,
                kind,
                label,
                what + how.description,
                symbol)));
    }

    private LimitedList<Hit> cut(int limit) {
        matches.sort(Comparator.<Match, Boolean>comparing(match -> !match.exact())
                .thenComparing(match -> isForeign(match.file()))
                .thenComparing(match -> match.kind() == Hit.Kind.IMPORT)
                .thenComparing(Match::fit)
                .thenComparing(match -> snapshot.role(match.file()))
                .thenComparing(match -> match.kind() == Hit.Kind.FILE)
                .thenComparingDouble(match -> -scores[match.file()])
                .thenComparingInt(Match::file));
        LimitedList<Match> labelled = LimitedList.of(matches, match -> inScope(match.file()), limit);
        matches.forEach(match -> scores[match.file()] = 0);
        List<Hit> hits =
                new ArrayList<>(labelled.items().stream().map(this::hit).toList());
        int[] byText = Order.top(scores, limit - hits.size(), this::inScope);
        Arrays.stream(byText).mapToObj(file -> hit(byWords(file))).forEach(hits::add);
        int inside = (int) IntStream.range(0, scores.length)
                .filter(file -> scores[file] > 0 && inScope(file))
                .count();
        int all = (int) Arrays.stream(scores).filter(score -> score > 0).count();
        return new LimitedList<>(
                List.copyOf(hits), labelled.omitted() + inside - byText.length, labelled.outsideScope() + all - inside);
    }

    /** The file, at the line that has most of the words. */
    private Match byWords(int file) {
        Words words = context.words();
        Optional<SourceText> text = snapshot.lines(file);
        double[] lines = new double[text.map(SourceText::lineCount).orElse(0) + 1];
        int[] lastLine = new int[words.size()];
        text.ifPresent(present -> present.forEachTerm((term, line, compound) -> {
            int word = words.find(term);
            if (word != TermTable.ABSENT && lastLine[word] != line) {
                lastLine[word] = line;
                lines[line] += context.weights()[word] * context.matches().rarity(word);
            }
        }));
        int line = Arrays.stream(Order.top(lines, 1, any -> true)).findFirst().orElse(1);
        return ofText(file, line, MatchKind.WORDS);
    }

    /** Call it for the best matches first: only a file's first hit gets the other lines that have the text. */
    private Hit hit(Match match) {
        String path = snapshot.path(match.file());
        Optional<SourceText> source = snapshot.lines(match.file());
        boolean byPath = match.kind() == Hit.Kind.FILE && !match.inText();
        int[] others = source.filter(any -> !quoted.get(match.file()))
                .map(exact::linesOf)
                .orElseGet(IntStream::empty)
                .toArray();
        quoted.set(match.file());
        int[] numbers = IntStream.concat(byPath ? IntStream.empty() : IntStream.of(match.line()), Arrays.stream(others))
                .distinct()
                .toArray();
        List<MatchedLine> lines = source.stream()
                .flatMap(text -> Arrays.stream(numbers)
                        .limit(MAX_LINES)
                        .filter(line -> line <= text.lineCount())
                        .sorted()
                        .mapToObj(line -> exact.quote(path, text, line)))
                .toList();
        return new FoundHit(
                path,
                byPath && others.length > 0 ? others[0] : match.line(),
                match.kind(),
                match.label(),
                match.reason(),
                match.symbol(),
                match.exact(),
                lines,
                Math.max(0, numbers.length - MAX_LINES));
    }

    private boolean isForeign(int file) {
        return snapshot.role(file) == FileRole.GENERATED || snapshot.role(file) == FileRole.VENDORED;
    }

    private boolean inScope(int file) {
        return scope.covers(snapshot.path(file));
    }
}
