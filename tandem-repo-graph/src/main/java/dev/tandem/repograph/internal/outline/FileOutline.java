package dev.tandem.repograph.internal.outline;

import dev.tandem.repograph.OutlineEntry;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.facts.ConfigKey;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.Heading;
import dev.tandem.repograph.internal.result.FoundEntry;
import dev.tandem.repograph.internal.result.LimitedList;
import dev.tandem.repograph.internal.text.SourceText;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What one file declares, in order: its symbols, config keys or headings. */
public final class FileOutline {
    private FileOutline() {}

    /** Where there are too many, the innermost are left out. */
    public static LimitedList<OutlineEntry> of(Snapshot snapshot, int file, int limit) {
        List<OutlineEntry> all = Stream.of(symbols(snapshot, file), keys(snapshot, file), headings(snapshot, file))
                .flatMap(List::stream)
                .toList();
        List<OutlineEntry> kept = IntStream.range(0, all.size())
                .boxed()
                .sorted(Comparator.comparingInt(index -> all.get(index).depth()))
                .limit(limit)
                .sorted()
                .map(all::get)
                .toList();
        return new LimitedList<>(kept, all.size() - kept.size(), 0);
    }

    private static List<OutlineEntry> symbols(Snapshot snapshot, int file) {
        List<OutlineEntry> entries = new ArrayList<>();
        Deque<Definition> open = new ArrayDeque<>();
        List<Definition> all = snapshot.isCode(file)
                ? snapshot.symbols(file)
                : snapshot.facts(file).definitions();
        for (Definition definition : all) {
            while (!open.isEmpty() && !encloses(open.element(), definition, all)) {
                open.pop();
            }
            int depth = open.size();
            open.push(definition);
            String label = definition.signature().isEmpty() ? definition.name() : definition.signature();
            entries.add(new FoundEntry(
                    OutlineEntry.Kind.SYMBOL,
                    snapshot.path(file),
                    definition.startLine(),
                    definition.endLine(),
                    depth,
                    label,
                    0));
        }
        return entries;
    }

    /** A field that a method assigns, as in Python, is put below that method, so that it is left out before any method. */
    private static boolean encloses(Definition outer, Definition inner, List<Definition> all) {
        return (inner.parent() != Definition.TOP_LEVEL
                        && all.get(inner.parent()).equals(outer))
                || (outer.line() < inner.line()
                        && inner.endLine() <= outer.endLine()
                        && outer.kind() == SymbolKind.METHOD);
    }

    /** A key is enclosed by those before it whose paths start its own. */
    private static List<OutlineEntry> keys(Snapshot snapshot, int file) {
        List<OutlineEntry> entries = new ArrayList<>();
        Deque<String> open = new ArrayDeque<>();
        for (ConfigKey key : snapshot.facts(file).configKeys()) {
            while (!open.isEmpty() && !key.key().startsWith(open.element() + ".")) {
                open.pop();
            }
            String label = open.isEmpty()
                    ? key.key()
                    : key.key().substring(open.element().length() + 1);
            entries.add(new FoundEntry(
                    OutlineEntry.Kind.CONFIG_KEY, snapshot.path(file), key.line(), key.line(), open.size(), label, 0));
            open.push(key.key());
        }
        return entries;
    }

    /** A heading's lines end where the next of its level, or of a higher one, begins. */
    private static List<OutlineEntry> headings(Snapshot snapshot, int file) {
        List<Heading> headings = snapshot.facts(file).headings();
        List<OutlineEntry> entries = new ArrayList<>();
        Deque<Heading> open = new ArrayDeque<>();
        for (int i = 0; i < headings.size(); i++) {
            Heading heading = headings.get(i);
            while (!open.isEmpty() && open.element().level() >= heading.level()) {
                open.pop();
            }
            int end = headings.subList(i + 1, headings.size()).stream()
                    .filter(next -> next.level() <= heading.level())
                    .findFirst()
                    .map(next -> next.line() - 1)
                    .or(() -> snapshot.lines(file).map(SourceText::lineCount))
                    .orElse(heading.line());
            entries.add(new FoundEntry(
                    OutlineEntry.Kind.HEADING,
                    snapshot.path(file),
                    heading.line(),
                    end,
                    open.size(),
                    heading.title(),
                    0));
            open.push(heading);
        }
        return entries;
    }
}
