package dev.tandem.repograph.internal.bundle;

import dev.tandem.repograph.AffectedFile;
import dev.tandem.repograph.FileLines;
import dev.tandem.repograph.RankedFile;
import dev.tandem.repograph.internal.render.AnswerText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;

/** The text of a bundle, for a choice of its items: each file with its numbered lines, then tests and gaps. */
final class Markdown {
    private static final String SKIPPED = "...\n";

    /** A file further down is given without its reason. */
    private static final int FILES_WITH_REASONS = 2;

    private final Bundle bundle;
    private final Set<String> named = new HashSet<>();
    private final Map<String, SortedMap<Integer, String>> quoted = new HashMap<>();
    private final List<String> tests = new ArrayList<>();
    private final List<String> gaps = new ArrayList<>();

    Markdown(Bundle bundle) {
        this.bundle = bundle;
    }

    void name(RankedFile file) {
        named.add(file.path());
    }

    void quote(Excerpt excerpt) {
        named.add(excerpt.path());
        quoted.computeIfAbsent(excerpt.path(), path -> new TreeMap<>()).putAll(excerpt.lines());
    }

    void test(AffectedFile test) {
        tests.add(MarkdownText.code(test.path()));
    }

    void gap(String gap) {
        gaps.add(MarkdownText.oneLine(gap));
    }

    List<FileLines> quotedLines() {
        return bundle.files().stream()
                .flatMap(file -> ranges(file.path()).stream())
                .toList();
    }

    String text() {
        StringBuilder text = new StringBuilder(named.isEmpty() ? "" : "## Read first\n");
        int number = 0;
        for (RankedFile file : bundle.files()) {
            if (named.contains(file.path())) {
                append(text, ++number, file);
            }
        }
        appendList(text, "Tests", tests);
        appendList(text, "Gaps", gaps);
        StringJoiner leftOut = new StringJoiner(", ", "\nLeft out: ", ".\n").setEmptyValue("");
        count(leftOut, bundle.files().size() - number + bundle.omittedFiles(), "file");
        count(leftOut, bundle.testTargets().size() - tests.size(), "test");
        count(leftOut, bundle.gaps().size() - gaps.size(), "gap");
        return text.append(leftOut).toString();
    }

    private void append(StringBuilder text, int number, RankedFile file) {
        List<FileLines> ranges = ranges(file.path());
        StringJoiner place =
                new StringJoiner(",", file.path() + ":", "").setEmptyValue(file.path() + ":" + file.line());
        ranges.forEach(range -> place.add(AnswerText.range(range.first(), range.last())));
        text.append(number)
                .append(". ")
                .append(MarkdownText.code(place.toString()))
                .append(' ')
                .append(percent(file.probability()));
        if (number <= FILES_WITH_REASONS) {
            text.append(", ").append(MarkdownText.oneLine(file.reason()));
        }
        text.append('\n');
        SortedMap<Integer, String> lines = quoted.get(file.path());
        if (lines != null) {
            text.append(MarkdownText.fenced(file.path(), numbered(lines)));
        }
    }

    private static String percent(double probability) {
        long percent = Math.min(99, Math.round(100 * probability));
        return (percent == 0 ? "<1" : String.valueOf(percent)) + "% likely";
    }

    private static String numbered(SortedMap<Integer, String> lines) {
        StringBuilder text = new StringBuilder();
        int next = lines.firstKey();
        for (Map.Entry<Integer, String> line : lines.entrySet()) {
            text.append(line.getKey() > next ? SKIPPED : "").append(line.getKey());
            text.append(line.getValue().isEmpty() ? "" : "\t")
                    .append(line.getValue())
                    .append('\n');
            next = line.getKey() + 1;
        }
        return text.toString();
    }

    private List<FileLines> ranges(String path) {
        List<FileLines> ranges = new ArrayList<>();
        int first = 0;
        SortedMap<Integer, String> lines = quoted.getOrDefault(path, Collections.emptySortedMap());
        for (int line : lines.keySet()) {
            first = first == 0 ? line : first;
            if (!lines.containsKey(line + 1)) {
                ranges.add(FileLines.of(path, first, line));
                first = 0;
            }
        }
        return ranges;
    }

    private static void appendList(StringBuilder text, String heading, List<String> items) {
        if (!items.isEmpty()) {
            text.append(text.isEmpty() ? "## " : "\n## ").append(heading).append('\n');
            items.forEach(item -> text.append("- ").append(item).append('\n'));
        }
    }

    private static void count(StringJoiner list, int count, String noun) {
        if (count > 0) {
            list.add(count + " " + noun + (count == 1 ? "" : "s"));
        }
    }
}
