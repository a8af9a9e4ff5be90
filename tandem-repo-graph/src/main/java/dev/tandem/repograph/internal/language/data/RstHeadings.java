package dev.tandem.repograph.internal.language.data;

import dev.tandem.repograph.internal.language.facts.Heading;
import java.util.ArrayList;
import java.util.List;

/** Reads the section titles of reStructuredText, whose levels follow the order in which their styles first appear. */
final class RstHeadings {
    private static final String ADORNMENTS = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";

    /** Docutils takes an underline of this length even when the title is longer. */
    private static final int ALWAYS_LONG_ENOUGH = 4;

    private record Style(char adornment, boolean overlined) {}

    private RstHeadings() {}

    static List<Heading> read(String document) {
        List<String> lines = document.lines().map(String::stripTrailing).toList();
        List<Style> styles = new ArrayList<>();
        List<Heading> headings = new ArrayList<>();
        int lastUnderline = -1;
        for (int i = 0; i + 1 < lines.size() && headings.size() < Titles.MAX_HEADINGS; i++) {
            String title = lines.get(i);
            String below = lines.get(i + 1);
            if (title.isEmpty() || isAdornment(title) || !underlines(below, title.strip())) {
                continue;
            }
            String above = i - 1 == lastUnderline ? "" : lines.get(i - 1);
            boolean overlined = isAdornment(above) && above.charAt(0) == below.charAt(0);
            if (overlined || (above.isEmpty() && !Character.isWhitespace(title.charAt(0)))) {
                Style style = new Style(below.charAt(0), overlined);
                if (!styles.contains(style)) {
                    styles.add(style);
                }
                headings.add(new Heading(Titles.bounded(title.replace("``", "")), styles.indexOf(style) + 1, i + 1));
                lastUnderline = i + 1;
            }
        }
        return List.copyOf(headings);
    }

    private static boolean underlines(String line, String title) {
        return isAdornment(line) && line.length() >= Math.min(title.length(), ALWAYS_LONG_ENOUGH);
    }

    private static boolean isAdornment(String line) {
        return !line.isEmpty()
                && ADORNMENTS.indexOf(line.charAt(0)) >= 0
                && line.chars().allMatch(c -> c == line.charAt(0));
    }
}
