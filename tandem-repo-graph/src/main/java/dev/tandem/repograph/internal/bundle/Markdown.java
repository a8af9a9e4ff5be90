package dev.tandem.repograph.internal.bundle;

import dev.tandem.repograph.RankedFile;
import dev.tandem.repograph.Symbol;
import dev.tandem.repograph.internal.render.EdgeText;
import dev.tandem.repograph.internal.result.QuotedSpan;
import dev.tandem.repograph.internal.text.RepoPaths;
import dev.tandem.repograph.internal.text.SourceText;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/**
 * Fits a bundle to its budget. Items are offered in order of worth, and each stays only if the whole text, measured as
 * it would be returned, is still within the budget. So the result holds for any way of counting.
 */
final class Markdown {
    private static final int FIRST_FILES = 5;
    private static final int FIRST_TESTS = 2;
    private static final int ROOM = 4096;
    private static final int MIN_QUOTED_LINES = 4;
    private static final int MAX_FILES = 200;
    private static final Pattern NOT_WORD = Pattern.compile("\\W");

    private enum Section {
        FILES("Read first"),
        SPANS("Code"),
        SYMBOLS("Symbols"),
        TESTS("Tests"),
        EDGES("Edges"),
        GAPS("Gaps");

        private final String heading;

        Section(String heading) {
            this.heading = heading;
        }
    }

    private final Bundle bundle;
    private final Map<Section, TreeMap<Integer, String>> kept = new EnumMap<>(Section.class);

    private int lastLength;

    private Markdown(Bundle bundle) {
        this.bundle = bundle;
    }

    static String of(Bundle bundle) {
        Markdown markdown = new Markdown(bundle);
        markdown.fill();
        String text = markdown.render();
        return markdown.kept.isEmpty() || !bundle.budget().allows(text) ? markdown.bare() : text;
    }

    private void fill() {
        int stale = bundle.gaps().indexOf(BundleGaps.STALE) + 1;
        offer(Section.GAPS, 0, stale, this::gap);
        offer(Section.FILES, 0, FIRST_FILES, this::file);
        offer(Section.TESTS, 0, FIRST_TESTS, this::test);
        offer(Section.GAPS, stale, Integer.MAX_VALUE, this::gap);
        offerSpan(0);
        offer(Section.FILES, FIRST_FILES, MAX_FILES, this::file);
        offerSpan(1);
        offer(Section.TESTS, FIRST_TESTS, MAX_FILES, this::test);
        offer(Section.SYMBOLS, 0, FIRST_FILES, this::symbol);
        offer(Section.EDGES, 0, FIRST_FILES, this::edge);
        for (int span = 2; span < bundle.quoted().size(); span++) {
            offerSpan(span);
        }
        offer(Section.SYMBOLS, FIRST_FILES, MAX_FILES, this::symbol);
        offer(Section.EDGES, FIRST_FILES, MAX_FILES, this::edge);
    }

    /** Lists have no holes: an item is offered only if all before it are in. */
    private void offer(Section section, int from, int to, IntFunction<String> item) {
        for (int i = from; i < Math.min(to, total(section)) && count(section) == i; i++) {
            keep(section, i, item.apply(i));
        }
    }

    /** The whole span, or else its best lines. The best span is cut further rather than left out. */
    private void offerSpan(int index) {
        if (index >= bundle.quoted().size() || count(Section.FILES) == 0) {
            return;
        }
        QuotedSpan span = bundle.quoted().get(index);
        int lines = span.bestEnd() - span.bestStart() + 1;
        boolean fits = keep(Section.SPANS, index, quote(span, span.startLine(), span.endLine()))
                || keep(Section.SPANS, index, quote(span, span.bestStart(), span.bestEnd()));
        while (!fits && index == 0 && lines > MIN_QUOTED_LINES) {
            lines = lines * 3 / 4;
            fits = keep(Section.SPANS, index, quote(span, span.bestStart(), span.bestStart() + lines - 1));
        }
    }

    private boolean keep(Section section, int index, String text) {
        TreeMap<Integer, String> items = kept.computeIfAbsent(section, any -> new TreeMap<>());
        items.put(index, text);
        if (bundle.budget().allows(render())) {
            return true;
        }
        items.remove(index);
        kept.values().removeIf(Map::isEmpty);
        return false;
    }

    private String render() {
        StringBuilder text = new StringBuilder(lastLength + ROOM);
        kept.forEach((section, items) -> {
            text.append(text.isEmpty() ? "## " : "\n## ")
                    .append(section.heading)
                    .append('\n');
            items.values().forEach(item -> text.append(item).append('\n'));
        });
        StringJoiner leftOut = new StringJoiner(", ", "\nLeft out: ", ".\n").setEmptyValue("");
        for (Section section : Section.values()) {
            int missing = total(section) - count(section) + (section == Section.FILES ? bundle.omittedFiles() : 0);
            if (missing > 0) {
                String plural = section.name().toLowerCase(Locale.ROOT);
                leftOut.add(missing + " " + (missing == 1 ? plural.substring(0, plural.length() - 1) : plural));
            }
        }
        lastLength = text.length();
        return text.append(leftOut).toString();
    }

    /** For a budget too small for one whole item: the best path and what is left out, as far as they fit. */
    private String bare() {
        List<String> attempts = new ArrayList<>();
        for (RankedFile best :
                bundle.files().subList(0, Math.min(1, bundle.files().size()))) {
            attempts.add(code(best.path()) + "\nLeft out: " + (bundle.files().size() - 1 + bundle.omittedFiles())
                    + " files.\n");
            attempts.add(code(best.path()));
        }
        attempts.add("All left out: the budget is too small.");
        return attempts.stream().filter(bundle.budget()::allows).findFirst().orElse("");
    }

    private int count(Section section) {
        TreeMap<Integer, String> items = kept.get(section);
        return items == null ? 0 : items.size();
    }

    private int total(Section section) {
        return switch (section) {
            case FILES -> bundle.files().size();
            case SPANS -> bundle.quoted().size();
            case SYMBOLS -> bundle.symbols().size();
            case TESTS -> bundle.testTargets().size();
            case EDGES -> bundle.edges().size();
            case GAPS -> bundle.gaps().size();
        };
    }

    private String file(int index) {
        RankedFile file = bundle.files().get(index);
        return (index + 1) + ". " + code(file.path() + ":" + file.line()) + " " + oneLine(file.reason());
    }

    private String test(int index) {
        return "- " + code(bundle.testTargets().get(index).path());
    }

    private String symbol(int index) {
        Symbol symbol = bundle.symbols().get(index);
        String signature =
                symbol.signature().isEmpty() ? symbol.qualifiedName() : SourceText.shorten(symbol.signature(), 120);
        return "- " + code(signature) + " in " + code(RepoPaths.name(symbol.path()) + ":" + symbol.line());
    }

    private String edge(int index) {
        return "- " + oneLine(EdgeText.sentence(bundle.edges().get(index)));
    }

    private String gap(int index) {
        return "- " + oneLine(bundle.gaps().get(index));
    }

    private static String quote(QuotedSpan span, int first, int last) {
        int start = afterLines(span.text(), 0, first - span.startLine());
        String text = span.text().substring(start, afterLines(span.text(), start, last - first + 1) - 1);
        String fence = "`".repeat(Math.max(3, longestBackticks(text) + 1));
        String language = NOT_WORD.matcher(RepoPaths.extension(span.path())).replaceAll("");
        return code(span.path() + ":" + first + "-" + last) + "\n" + fence + language + "\n" + text + "\n" + fence;
    }

    /** Where the line so many further on starts, as if the text ended in a newline. */
    private static int afterLines(String text, int from, int count) {
        int at = from;
        for (int i = 0; i < count; i++) {
            int end = text.indexOf('\n', at);
            at = (end < 0 ? text.length() : end) + 1;
        }
        return at;
    }

    /** A repository's text stays text, whatever backticks or line breaks it holds. */
    private static String code(String text) {
        String ticks = "`".repeat(longestBackticks(text) + 1);
        String pad = ticks.length() > 1 ? " " : "";
        return ticks + pad + oneLine(text) + pad + ticks;
    }

    private static String oneLine(String text) {
        char[] chars = text.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            boolean breaks = Character.isISOControl(chars[i]) || chars[i] == '\u2028' || chars[i] == '\u2029';
            chars[i] = breaks ? '?' : chars[i];
        }
        return new String(chars);
    }

    private static int longestBackticks(String text) {
        int longest = 0;
        int run = 0;
        for (int at = text.indexOf('`'), last = -1; at >= 0; last = at, at = text.indexOf('`', at + 1)) {
            run = at == last + 1 ? run + 1 : 1;
            longest = Math.max(longest, run);
        }
        return longest;
    }
}
