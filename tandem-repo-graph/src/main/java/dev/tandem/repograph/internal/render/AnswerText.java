package dev.tandem.repograph.internal.render;

import dev.tandem.repograph.MatchedLine;
import dev.tandem.repograph.TreeState;
import dev.tandem.repograph.internal.text.SourceText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The lines of one answer. They are printed by section and by file, in the order in which those first came, and a file's
 * path is printed once in each section. Where they do not all fit, those of the highest rank are left out.
 */
public final class AnswerText {
    public static final int DEFAULT_BUDGET = 6000;

    /** A name from a repository must not start a line of its own. */
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}&&[^\\t]]");

    /** A row without a path is printed as it is. */
    private record Row(String section, String path, int firstLine, int lastLine, String text) {}

    private final int budget;
    private final Map<Row, Integer> ranks = new LinkedHashMap<>();
    private int overLimit;
    private String remedy = "raise the budget or narrow the question";

    public AnswerText(int budget) {
        if (budget < 1) {
            throw new IllegalArgumentException("The budget is " + budget + "; expected at least 1");
        }
        this.budget = budget;
    }

    /** A row that is already there is not added again. */
    void add(String section, String path, int firstLine, int lastLine, String text, int rank) {
        ranks.putIfAbsent(new Row(plain(section), plain(path), firstLine, lastLine, plain(text)), rank);
    }

    void add(String section, String path, int line, String text, int rank) {
        add(section, path, line, line, text, rank);
    }

    void add(String section, String text, int rank) {
        add(section, "", 0, text, rank);
    }

    /** What to tell a reader to do about lines that did not fit. */
    void advise(String whatToDo) {
        remedy = whatToDo;
    }

    public void countOverLimit(int items) {
        overLimit += items;
    }

    public static String range(int first, int last) {
        return first == last ? String.valueOf(first) : first + "-" + last;
    }

    /** The gaps always get their room first, up to half of the budget. */
    public String finish(List<MatchedLine> mentions, List<String> gaps, TreeState state) {
        List<String> notes = new ArrayList<>();
        if (state.isStale()) {
            notes.add("This answer is stale: the tree has changed since it was read.");
        }
        gaps.forEach(gap -> notes.add(plain(gap)));
        String lead = !ranks.isEmpty()
                ? ""
                : notes.isEmpty()
                        ? "None, and no skipped or unparsed file could hide one.\n"
                        : "None found, but the graph is not sure.\n";
        Set<String> listed = ranks.keySet().stream().map(Row::path).collect(Collectors.toSet());
        for (int i = 0; i < mentions.size(); i++) {
            MatchedLine mention = mentions.get(i);
            if (!listed.contains(mention.path())) {
                add("Mentions:", mention.path(), mention.line(), mention.text(), 2 * i);
            }
        }
        if (overLimit > 0) {
            notes.add(0, overLimit + " more past the limit; raise it or narrow the scope.");
        }
        String ending = String.join("\n", notes);
        return fit(lead, ranks.isEmpty() ? ending : SourceText.shorten(ending, budget / 2 + 1));
    }

    private String fit(String lead, String ending) {
        List<Row> best = ranks.entrySet().stream()
                .filter(row -> row.getKey().text().length() < budget / 2)
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .toList();
        IntFunction<String> keeping =
                rows -> (lead + print(Set.copyOf(best.subList(0, rows))) + ending).stripTrailing();
        int low = 0;
        int high = best.size();
        // The whole is tried first, since it needs no note on what is left out.
        for (int rows = high; low < high; rows = (low + high + 1) / 2) {
            if (keeping.apply(rows).length() < budget) {
                low = rows;
            } else {
                high = rows - 1;
            }
        }
        return SourceText.shorten(keeping.apply(low), budget);
    }

    private String print(Set<Row> kept) {
        Map<String, Map<String, List<Row>>> sections = new LinkedHashMap<>();
        ranks.keySet().stream()
                .filter(kept::contains)
                .forEach(row -> sections.computeIfAbsent(row.section(), any -> new LinkedHashMap<>())
                        .computeIfAbsent(row.path(), any -> new ArrayList<>())
                        .add(row));
        StringBuilder out = new StringBuilder();
        sections.forEach((section, files) -> {
            out.append(section).append(section.isEmpty() ? "" : "\n");
            files.forEach((path, rows) -> printFile(path, rows, out));
        });
        int left = ranks.size() - kept.size();
        if (left > 0) {
            out.append("%s more %s did not fit; %s.\n".formatted(left, left == 1 ? "line" : "lines", remedy));
        }
        return out.toString();
    }

    private static void printFile(String path, List<Row> rows, StringBuilder out) {
        if (!path.isEmpty() && rows.size() > 1) {
            out.append(path).append('\n');
        }
        rows.sort(Comparator.comparingInt(Row::firstLine));
        for (Row row : rows) {
            String place = path.isEmpty()
                    ? ""
                    : (rows.size() > 1 ? "  " : path + ":") + range(row.firstLine(), row.lastLine()) + " ";
            out.append((place + row.text()).stripTrailing()).append('\n');
        }
    }

    private static String plain(String text) {
        return CONTROL.matcher(text).replaceAll("\uFFFD");
    }
}
