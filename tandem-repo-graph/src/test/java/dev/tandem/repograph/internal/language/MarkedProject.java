package dev.tandem.repograph.internal.language;

import dev.tandem.repograph.Relation;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.framework.link.FrameworkLinker;
import dev.tandem.repograph.internal.language.resolve.Link;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A small project whose lines are marked with the symbols and edges that they should give. The format is in {@code
 * docs/reference/languages/adding.md}.
 */
final class MarkedProject {
    private static final String FILE = "//- ";
    private static final String MARKS = " //~ ";
    private static final String SEPARATOR = " ~ ";
    private static final String PROBLEM = "problem: ";
    private static final String SIGNATURE = "signature ";
    private static final Pattern SYMBOL = Pattern.compile("[A-Z_]+ .*");
    private static final Map<Relation, String> VERBS = new TreeMap<>(Map.of(
            Relation.IMPORTS, "imports ",
            Relation.CALLS, "calls ",
            Relation.REFERENCES, "refs ",
            Relation.EXTENDS, "extends "));

    private static final Set<SymbolKind> NOT_MARKED = Set.of(SymbolKind.ROUTE, SymbolKind.KEY, SymbolKind.TEMPLATE);

    /** Number 0 is the line that names the file. */
    private record Line(String path, int number, String code, List<String> marks) {}

    private record Position(String path, int line) {}

    private final List<String> heading = new ArrayList<>();
    private final List<Line> lines = new ArrayList<>();
    private final Map<Position, String> labels = new HashMap<>();
    private final Sources sources;
    private final Linker linker;
    private final FrameworkLinker frameworks;

    MarkedProject(String text) {
        Map<String, String> files = new HashMap<>();
        for (String written : text.lines().toList()) {
            if (written.startsWith(FILE)) {
                String path = written.substring(FILE.length());
                lines.add(new Line(path, 0, written, List.of()));
                files.put(path, "");
            } else if (lines.isEmpty()) {
                heading.add(written);
            } else {
                Line line = after(lines.get(lines.size() - 1), written);
                lines.add(line);
                files.merge(line.path(), line.code() + "\n", String::concat);
                line.marks().stream()
                        .filter(mark -> mark.startsWith("#"))
                        .forEach(label -> labels.put(new Position(line.path(), line.number()), label));
            }
        }
        sources = new MemorySources(MemorySources.LANGUAGES, files);
        linker = MemorySources.LANGUAGES.linker(sources);
        frameworks = MemorySources.LANGUAGES.frameworkLinker(sources, linker);
    }

    private static Line after(Line previous, String written) {
        String[] parts = written.split(MARKS, 2);
        List<String> marks = parts.length == 1 ? List.of() : List.of(parts[1].split(SEPARATOR, -1));
        return new Line(previous.path(), previous.number() + 1, parts[0], marks);
    }

    /** The same text, with the marks and problems that the graph really finds. A line that is right stays as it is. */
    String withActualMarks() {
        boolean symbols = marks().anyMatch(SYMBOL.asMatchPredicate());
        boolean signatures = marks().anyMatch(mark -> mark.startsWith(SIGNATURE));
        // Naming the targets of edges can add labels, so it comes first.
        List<List<String>> edges = lines.stream().map(this::edges).toList();

        List<String> text = new ArrayList<>(heading);
        text.removeIf(line -> line.startsWith(PROBLEM));
        linker.problems().forEach(problem -> text.add(PROBLEM + problem));
        for (int i = 0; i < lines.size(); i++) {
            Line line = lines.get(i);
            List<String> marks = new ArrayList<>();
            Stream.ofNullable(labels.get(new Position(line.path(), line.number())))
                    .forEach(marks::add);
            for (Definition each : definitions(sources.file(line.path()))) {
                if (each.kind() == SymbolKind.ROUTE && each.line() == line.number()) {
                    marks.add("route " + each.signature());
                }
                if (NOT_MARKED.contains(each.kind())) {
                    continue;
                }
                if (symbols && each.startLine() == line.number()) {
                    int more = each.endLine() - each.startLine();
                    marks.add(each.kind() + " " + each.qualifiedName() + (more == 0 ? "" : " +" + more));
                }
                if (signatures && each.line() == line.number()) {
                    marks.add(SIGNATURE + each.signature());
                }
            }
            marks.addAll(edges.get(i));
            List<String> shown = sorted(marks).equals(sorted(line.marks())) ? line.marks() : marks;
            text.add(line.code() + (shown.isEmpty() ? "" : MARKS + String.join(SEPARATOR, shown)));
        }
        return String.join("\n", text) + "\n";
    }

    Stream<String> marks() {
        return lines.stream().flatMap(line -> line.marks().stream());
    }

    private static List<String> sorted(List<String> marks) {
        return marks.stream().sorted().toList();
    }

    private List<String> edges(Line line) {
        int file = sources.file(line.path());
        List<Link> uses = Stream.concat(linker.uses(file).stream(), frameworks.references(file).stream())
                .toList();
        List<Link> links = Stream.of(linker.imports(file), uses, frameworks.handlers(file, uses))
                .flatMap(List::stream)
                .filter(link -> link.line() == line.number())
                .toList();
        List<String> marks = new ArrayList<>();
        VERBS.forEach((relation, verb) -> {
            String targets = links.stream()
                    .filter(link -> link.relation() == relation)
                    .map(link -> describe(file, link))
                    .collect(Collectors.joining(", "));
            if (!targets.isEmpty()) {
                marks.add(verb + targets);
            }
        });
        return marks;
    }

    private String describe(int file, Link link) {
        String doubt = switch (link.confidence()) {
            case EXTRACTED -> "";
            case INFERRED -> "?";
            case AMBIGUOUS -> "??";
        };
        if (link.relation() == Relation.IMPORTS) {
            return link.name() + " -> " + sources.path(link.targetFile()) + doubt;
        }
        String source = link.from() == Link.WHOLE_FILE
                ? "the file"
                : definitions(file).get(link.from()).qualifiedName();
        return target(link) + doubt + (link.from() == lastAround(file, link.line()) ? "" : " from " + source);
    }

    /** A target that has a namesake is told apart by the label on its line, which is made up if there is none. */
    private String target(Link link) {
        Definition target = definitions(link.targetFile()).get(link.target());
        long namesakes = IntStream.range(0, sources.size())
                .mapToObj(this::definitions)
                .flatMap(List::stream)
                .filter(each ->
                        each.kind() != SymbolKind.IMPL && each.qualifiedName().equals(target.qualifiedName()))
                .count();
        if (namesakes <= 1) {
            return target.qualifiedName();
        }
        Position position = new Position(sources.path(link.targetFile()), target.line());
        return target.qualifiedName() + labels.computeIfAbsent(position, key -> unusedLabel());
    }

    private String unusedLabel() {
        int number = 1;
        while (labels.containsValue("#" + number)) {
            number++;
        }
        return "#" + number;
    }

    /** The last definition that holds the line, which a use on that line is expected to belong to. */
    private int lastAround(int file, int line) {
        List<Definition> all = definitions(file);
        return IntStream.range(0, all.size())
                .filter(i -> all.get(i).kind() != SymbolKind.ROUTE)
                .filter(i -> all.get(i).kind() == SymbolKind.TEMPLATE
                        || (all.get(i).startLine() <= line && line <= all.get(i).endLine()))
                .max()
                .orElse(Link.WHOLE_FILE);
    }

    private List<Definition> definitions(int file) {
        return frameworks.symbols(file);
    }
}
