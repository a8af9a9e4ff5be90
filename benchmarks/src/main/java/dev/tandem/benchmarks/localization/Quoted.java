package dev.tandem.benchmarks.localization;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The lines that an answer quotes, by file. */
public final class Quoted {
    private static final Pattern FILE = Pattern.compile("\\d+\\. `+ ?(.+):[\\d,-]+ ?`.*");
    private static final Pattern NUMBERED = Pattern.compile("(?s)(\\d+)(\t.*)?");

    private final Map<String, BitSet> lines = new HashMap<>();

    /** Reads a bundle's text, as its user does. */
    public static Quoted in(String markdown) {
        Quoted quoted = new Quoted();
        String path = "";
        for (String line : markdown.split("\n", -1)) {
            Matcher file = FILE.matcher(line);
            Matcher numbered = NUMBERED.matcher(line);
            if (file.matches()) {
                path = file.group(1);
            } else if (numbered.matches()) {
                int number = Integer.parseInt(numbered.group(1));
                quoted.add(path, number, number);
            }
        }
        return quoted;
    }

    public void add(String path, int first, int last) {
        lines.computeIfAbsent(path, any -> new BitSet()).set(first, last + 1);
    }

    /** Whether a line that the fix changed is quoted. */
    public boolean hasSome(Case of) {
        return of.changes().stream().anyMatch(change -> count(change) > 0);
    }

    public boolean hasAll(Case of) {
        return of.changes().stream().allMatch(change -> count(change) == change.last() - change.first() + 1);
    }

    private int count(Case.Change change) {
        return lines.getOrDefault(change.file(), new BitSet())
                .get(change.first(), change.last() + 1)
                .cardinality();
    }
}
