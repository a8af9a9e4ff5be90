package dev.tandem.benchmarks.ctags;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.facts.Definition;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Pairs a tag with a definition of the same name whose lines hold it, and sorts the rest by kind. */
final class Comparison {
    /** By the kind that Ctags gives, how many we found as each of our kinds. */
    private final Map<String, Map<SymbolKind, Integer>> agreed = new TreeMap<>();

    private final Map<String, List<String>> onlyTheirs = new TreeMap<>();
    private final Map<String, List<String>> onlyOurs = new TreeMap<>();
    private int files;

    void add(String path, List<String> lines, List<Definition> definitions, List<Tag> tags) {
        files++;
        Map<String, List<Definition>> unpaired = new LinkedHashMap<>();
        for (Definition definition : definitions) {
            unpaired.computeIfAbsent(key(definition.name()), key -> new ArrayList<>())
                    .add(definition);
        }
        for (Tag tag : tags) {
            List<Definition> namesakes = unpaired.computeIfAbsent(key(tag.name()), key -> new ArrayList<>());
            Optional<Definition> match = namesakes.stream()
                    .filter(each -> each.startLine() <= tag.line() && tag.line() <= each.endLine())
                    .min(Comparator.comparingInt(each -> Math.abs(each.line() - tag.line())));
            if (match.isPresent()) {
                namesakes.remove(match.get());
                agreed.computeIfAbsent(tag.kind(), key -> new TreeMap<>())
                        .merge(match.get().kind(), 1, Integer::sum);
            } else {
                onlyTheirs
                        .computeIfAbsent(tag.kind(), key -> new ArrayList<>())
                        .add(place(path, lines, tag.line(), tag.name()));
            }
        }
        unpaired.values().stream()
                .flatMap(List::stream)
                .forEach(each -> onlyOurs.computeIfAbsent(each.kind().name(), key -> new ArrayList<>())
                        .add(place(path, lines, each.line(), each.name())));
    }

    /** The two differ in how they space an operator's name, and in whether a name keeps its sigil or qualifier. */
    private static String key(String name) {
        return name.replaceAll("\\s+", "")
                .replaceFirst("^.*(\\.|::|\\\\)(?=.)", "")
                .replaceFirst("^[$@#]+", "");
    }

    private static String place(String path, List<String> lines, int line, String name) {
        String text = line >= 1 && line <= lines.size() ? lines.get(line - 1).strip() : "";
        return "%s:%d %s | %s".formatted(path, line, name, text.substring(0, Math.min(text.length(), 100)));
    }

    void print(PrintStream out, int examples) {
        int both = agreed.values().stream()
                .flatMap(counts -> counts.values().stream())
                .mapToInt(Integer::intValue)
                .sum();
        out.printf(
                "%d files: %d symbols in both, %d only in ctags, %d only in ours%n%nIn both%n",
                files, both, count(onlyTheirs), count(onlyOurs));
        agreed.forEach((kind, counts) -> out.printf("  %s: %s%n", kind, counts));
        print(out, "Only in ctags", onlyTheirs, examples);
        print(out, "Only in ours", onlyOurs, examples);
    }

    private static int count(Map<String, List<String>> places) {
        return places.values().stream().mapToInt(List::size).sum();
    }

    /** The examples are spread evenly over the repository. */
    private static void print(PrintStream out, String title, Map<String, List<String>> byKind, int examples) {
        out.printf("%n%s%n", title);
        byKind.forEach((kind, places) -> {
            out.printf("  %s: %d%n", kind, places.size());
            int shown = Math.min(examples, places.size());
            for (int i = 0; i < shown; i++) {
                out.printf("    %s%n", places.get((int) ((long) i * places.size() / shown)));
            }
        });
    }
}
