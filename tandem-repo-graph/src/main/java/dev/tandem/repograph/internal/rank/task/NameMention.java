package dev.tandem.repograph.internal.rank.task;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An identifier in a task, which may be the name of a symbol or a module.
 *
 * @param qualifiers the names that lead up to it, as in {@code a.b.Name}
 * @param zone the first that it stands in
 * @param isCode whether it is written as code is, rather than being an ordinary word
 */
public record NameMention(String text, List<String> qualifiers, Zone zone, boolean isCode) {
    private static final int MAX_NAMES = 250;
    private static final int MAX_QUALIFIERS = 8;
    private static final Pattern CHAIN =
            Pattern.compile("(?<![\\p{L}\\w$])[\\p{L}_$][\\p{L}\\w$]*+(?:(?:\\.|::|#|->)[\\p{L}_$][\\p{L}\\w$]*+)*+");
    private static final Pattern SEPARATOR = Pattern.compile("\\.|::|#|->");
    private static final Pattern CODE_SHAPE = Pattern.compile(".*(_|\\p{Ll}\\p{Lu}|\\p{Lu}{2}\\p{Ll}|\\p{L}\\d).*");

    static List<NameMention> find(List<TaskLine> lines) {
        Map<String, NameMention> names = new LinkedHashMap<>();
        for (TaskLine line : lines) {
            String text = Noise.withoutLinks(line.text());
            for (Matcher chain = CHAIN.matcher(text); !line.isFrame() && chain.find(); ) {
                for (NameMention name : ofChain(chain, text, line.zone())) {
                    if (names.size() < MAX_NAMES) {
                        names.merge(name.qualifier() + "." + name.text(), name, NameMention::merge);
                    }
                }
            }
        }
        return List.copyOf(names.values());
    }

    private static List<NameMention> ofChain(Matcher chain, String line, Zone zone) {
        List<String> parts = List.of(SEPARATOR.split(chain.group(), -1));
        char before = chain.start() == 0 ? ' ' : line.charAt(chain.start() - 1);
        char after = chain.end() == line.length() ? ' ' : line.charAt(chain.end());
        boolean marked = parts.size() > 1 || "`@.".indexOf(before) >= 0 || after == '(' || after == '`';
        List<NameMention> names = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            String part = parts.get(i);
            boolean isCode = marked || CODE_SHAPE.matcher(part).matches();
            boolean notable = zone == Zone.TITLE || Character.isUpperCase(part.charAt(0));
            if (part.length() > 1 && (isCode || (notable && !Noise.isStopWord(part.toLowerCase(Locale.ROOT))))) {
                names.add(new NameMention(part, parts.subList(Math.max(0, i - MAX_QUALIFIERS), i), zone, isCode));
            }
        }
        return names;
    }

    private NameMention merge(NameMention later) {
        return new NameMention(text, qualifiers, zone, isCode || later.isCode);
    }

    /** The name just before it; empty if none. */
    public String qualifier() {
        return qualifiers.isEmpty() ? "" : qualifiers.get(qualifiers.size() - 1);
    }
}
