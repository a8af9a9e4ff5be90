package dev.tandem.repograph.internal.language.framework;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** The path of a route or of a request, in any framework's spelling, as segments that can be compared. */
public record RoutePath(List<String> segments) {
    /** What {@link #fit} gives for a request that the route does not take. */
    public static final int NO_FIT = -1;

    private static final String ONE = "\0";
    private static final String REST = "\1";
    private static final Pattern CATCH_ALL =
            Pattern.compile("\\*\\*|\\{\\*\\w+}|\\{\\w*\\.\\.\\.}|\\{\\w+:(?:path| ?\\.[*+])}|<path:\\w+>|\\*\\w*$");
    private static final Pattern PARAMETER = Pattern.compile(
            "\\$?\\{[^{}]*+(?:\\{[^{}]*+}[^{}]*+)?}|<[^<>]*>|\\([^()]*\\)|:[A-Za-z_]\\w*\\??|%[sdv]|\\*");
    private static final Pattern NAMED_GROUP = Pattern.compile("\\(\\?P(<\\w+>)[^()]*+(?:\\([^()]*+\\)[^()]*+)?\\)");

    /** One path after another, with one slash between them. A regular expression's anchors and groups are made plain. */
    public static String join(String prefix, String path) {
        boolean isRegex = path.startsWith("^") || path.endsWith("$") || path.contains("(?P<");
        String plain =
                isRegex ? NAMED_GROUP.matcher(path).replaceAll("$1").replaceAll("^\\^|\\$$|\\\\(?=[./-])", "") : path;
        if (prefix.isEmpty() || plain.isEmpty()) {
            return prefix + plain;
        }
        return (prefix.endsWith("/") ? prefix : prefix + "/") + (plain.startsWith("/") ? plain.substring(1) : plain);
    }

    public static RoutePath of(String written) {
        String marked =
                PARAMETER.matcher(CATCH_ALL.matcher(written).replaceAll(REST)).replaceAll(ONE);
        return new RoutePath(Arrays.stream(marked.split("[?#]", 2)[0].split("/", -1))
                .filter(segment -> !segment.isEmpty())
                .toList());
    }

    /** How closely this route's path fits a request's. Of several routes, a framework takes the closest. */
    public int fit(RoutePath request) {
        int literal = 0;
        for (int i = 0; i < segments.size(); i++) {
            String segment = segments.get(i);
            if (segment.equals(REST)) {
                return literal;
            }
            if (i == request.segments.size() || !takes(segment, request.segments.get(i))) {
                return NO_FIT;
            }
            literal += segment.contains(ONE) ? segment.length() : 2 * segment.length() + 1;
        }
        return segments.size() == request.segments.size() ? literal + 1 : NO_FIT;
    }

    private static boolean takes(String segment, String given) {
        return segment.contains(ONE)
                ? given.startsWith(segment.substring(0, segment.indexOf(ONE)))
                        && given.endsWith(segment.substring(segment.lastIndexOf(ONE) + 1))
                : segment.equals(given);
    }

    /** The segment that every request which this route takes ends with; empty if there is no such segment. */
    public String fixedEnd() {
        String last = segments.isEmpty() ? "" : segments.get(segments.size() - 1);
        return segments.contains(REST) || last.contains(ONE) ? "" : last;
    }

    /** The same without its first segment. */
    public RoutePath tail() {
        return new RoutePath(segments.subList(1, segments.size()));
    }
}
