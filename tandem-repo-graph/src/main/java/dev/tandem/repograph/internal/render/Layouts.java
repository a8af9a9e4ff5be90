package dev.tandem.repograph.internal.render;

import dev.tandem.repograph.Chain;
import dev.tandem.repograph.Edge;
import dev.tandem.repograph.Hit;
import dev.tandem.repograph.MatchedLine;
import dev.tandem.repograph.Neighbor;
import dev.tandem.repograph.OutlineEntry;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.Span;
import dev.tandem.repograph.Symbol;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The {@link Layout} of each sort of item. Where items are of several kinds, each kind gets a share of the budget. */
public final class Layouts {
    /** Above the rank of any item, so that a whole class of rows is left out before any of the class below. */
    private static final int LATER = 100_000;

    private static final int MAX_OTHER_LINES = 10;

    private Layouts() {}

    public static void symbols(AnswerText text, List<Symbol> symbols) {
        for (int i = 0; i < symbols.size(); i++) {
            Symbol symbol = symbols.get(i);
            text.add("", symbol.path(), symbol.startLine(), symbol.endLine(), declaration(symbol) + inOwner(symbol), i);
        }
    }

    /** The signature, after the kind unless it says that itself. */
    private static String declaration(Symbol symbol) {
        String kind = symbol.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ');
        String signature = symbol.signature().isEmpty() ? symbol.name() : symbol.signature();
        return (" " + signature + " ").contains(" " + kind + " ") ? signature : kind + " " + signature;
    }

    private static String inOwner(Symbol symbol) {
        return symbol.owner().isEmpty() ? "" : " (in " + symbol.owner() + ")";
    }

    /** Every hit's own line comes before any file's further lines, and exact hits before the others. */
    public static void hits(AnswerText text, List<Hit> hits) {
        Set<String> shown = new HashSet<>();
        for (int i = 0; i < hits.size(); i++) {
            Hit hit = hits.get(i);
            String section = hit.isExact() ? "" : "Not exact:";
            int rank = (hit.isExact() ? 0 : 2 * LATER) + i;
            if (hit.lines().isEmpty()) {
                text.add(section, hit.path(), hit.line(), "(" + hit.reason() + ")", rank);
            }
            for (MatchedLine line : hit.lines()) {
                if (shown.add(line.path() + ":" + line.line())) {
                    boolean own = line.line() == hit.line();
                    String more = own && hit.omittedLines() > 0
                            ? "  (%s lines of this file have it)"
                                    .formatted(hit.lines().size() + hit.omittedLines())
                            : "";
                    text.add(section, line.path(), line.line(), line.text() + more, own ? rank : rank + LATER);
                }
            }
        }
    }

    /** A test's call is also an edge that says that it tests; only the call is printed. */
    public static void neighbors(AnswerText text, List<Neighbor> neighbors) {
        Set<String> said = new HashSet<>();
        Set<String> placed = new HashSet<>();
        Map<String, Integer> ofKind = new HashMap<>();
        for (Neighbor neighbor : neighbors) {
            Edge edge = neighbor.edge();
            boolean isNew = said.add(edge.source() + ":" + edge.line() + " " + edge.targetFile());
            if (isNew || edge.relation() != Relation.TESTS) {
                boolean outward = neighbor.node().equals(EdgeText.target(edge));
                boolean withPlace = outward && placed.add(edge.targetFile() + " " + edge.targetLine());
                text.add(
                        neighbor.depth() == 1 ? "" : neighbor.depth() + " steps away:",
                        edge.source(),
                        edge.line(),
                        EdgeText.after(edge, withPlace) + alsoAt(neighbor.otherLines()),
                        (neighbor.depth() - 1) * LATER
                                + ofKind.merge(neighbor.depth() + " " + edge.relation() + outward, 1, Integer::sum));
            }
        }
    }

    private static String alsoAt(List<Integer> lines) {
        String few = lines.stream().limit(MAX_OTHER_LINES).map(String::valueOf).collect(Collectors.joining(", "));
        String more = lines.size() > MAX_OTHER_LINES ? " and " + (lines.size() - MAX_OTHER_LINES) + " more" : "";
        return lines.isEmpty() ? "" : "; also at " + few + more;
    }

    /** Overloads share the budget, each from its first line on. */
    public static void source(AnswerText text, List<Span> spans) {
        text.advise("raise the budget, or outline the file and ask for a member");
        String previous = "";
        for (Span span : spans) {
            String heading = "%s:%s %s"
                    .formatted(
                            span.path().equals(previous) ? RepoPaths.name(previous) : span.path(),
                            AnswerText.range(span.startLine(), span.endLine()),
                            span.symbol().map(Symbol::qualifiedName).orElse(""));
            previous = span.path();
            String[] lines = span.text().split("\n", -1);
            for (int i = 0; i < lines.length; i++) {
                text.add(heading, (span.startLine() + i) + "\t" + lines[i], i);
            }
        }
    }

    /** A file's innermost entries are the first to be left out. */
    public static void outline(AnswerText text, List<OutlineEntry> entries) {
        Map<OutlineEntry.Kind, Integer> ofKind = new EnumMap<>(OutlineEntry.Kind.class);
        for (OutlineEntry entry : entries) {
            int rank = entry.depth() * LATER + ofKind.merge(entry.kind(), 1, Integer::sum);
            int first = entry.startLine();
            int last = entry.endLine();
            String counted =
                    "%s (%s %s)".formatted(entry.label(), entry.files(), entry.files() == 1 ? "file" : "files");
            switch (entry.kind()) {
                case SYMBOL, CONFIG_KEY, HEADING ->
                    text.add("", entry.path(), first, last, "  ".repeat(entry.depth()) + entry.label(), rank);
                // A module's line is short and says much, so modules get a larger share.
                case MODULE ->
                    text.add("Modules:", (entry.path().isEmpty() ? "." : entry.path()) + "/ " + counted, rank / 2);
                case ENTRY_POINT -> text.add("Entry points:", entry.path(), first, last, entry.label(), 2 * rank);
                case USED_TYPE -> text.add("Most used types:", entry.path(), first, last, counted, rank);
                case USED_FUNCTION -> text.add("Most used functions:", entry.path(), first, last, counted, 2 * rank);
            }
        }
    }

    /** Steps keep their order, so they are not grouped; a file's whole path is given the first time only. */
    public static void chains(AnswerText text, List<Chain> chains) {
        Set<String> named = new HashSet<>();
        for (int i = 0; i < chains.size(); i++) {
            List<Edge> edges = chains.get(i).edges();
            String section = chains.size() == 1 ? "" : "Chain " + (i + 1) + ":";
            for (int step = 0; step < edges.size(); step++) {
                Edge edge = edges.get(step);
                String file = named.add(edge.source()) ? edge.source() : RepoPaths.name(edge.source());
                boolean withPlace = step == edges.size() - 1 && named.add(edge.targetFile() + " " + edge.targetLine());
                text.add(
                        section,
                        "%s. %s:%s %s".formatted(step + 1, file, edge.line(), EdgeText.after(edge, withPlace)),
                        i);
            }
        }
    }
}
