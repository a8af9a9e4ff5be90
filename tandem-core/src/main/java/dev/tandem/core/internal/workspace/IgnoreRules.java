package dev.tandem.core.internal.workspace;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The rules of git's ignore files, for folders that git cannot list. */
final class IgnoreRules {
    static final IgnoreRules NONE = new IgnoreRules(List.of());

    private final List<Rule> rules;

    private IgnoreRules(List<Rule> rules) {
        this.rules = rules;
    }

    /** Adds an ignore file that lies in {@code folder}, which is empty or ends in a slash. It outranks earlier ones. */
    IgnoreRules plus(String folder, String fileText) {
        List<Rule> all = new ArrayList<>(rules);
        fileText.lines().forEach(line -> Rule.parse(folder, line).ifPresent(all::add));
        return new IgnoreRules(all);
    }

    /** Whether the path itself is ignored. The caller has already checked the folders above it. */
    boolean ignores(String path, boolean isFolder) {
        for (int i = rules.size() - 1; i >= 0; i--) {
            if (rules.get(i).matches(path, isFolder)) {
                return !rules.get(i).negated();
            }
        }
        return false;
    }

    private record Rule(String folder, List<String> segments, boolean negated, boolean foldersOnly) {
        private static final String ANY_DEPTH = "**";

        static Optional<Rule> parse(String folder, String line) {
            int end = line.length();
            while (end > 0 && line.charAt(end - 1) == ' ' && (end < 2 || line.charAt(end - 2) != '\\')) {
                end--;
            }
            boolean negated = line.startsWith("!");
            boolean foldersOnly = line.startsWith("/", end - 1);
            int start = negated ? 1 : 0;
            end -= foldersOnly ? 1 : 0;
            if (line.startsWith("#") || end <= start) {
                return Optional.empty();
            }
            String pattern = line.substring(start, end);
            String anchored = pattern.startsWith("/")
                    ? pattern.substring(1)
                    : pattern.contains("/") ? pattern : ANY_DEPTH + "/" + pattern.replaceAll("\\*+", "*");
            List<String> segments = new ArrayList<>();
            for (String segment : anchored.split("/", -1)) {
                segments.add(segment.length() > 1 && segment.chars().allMatch(c -> c == '*') ? ANY_DEPTH : segment);
            }
            if (segments.get(segments.size() - 1).equals(ANY_DEPTH)) {
                segments.add("*"); // "a/**" is everything inside a, but not a
            }
            return Optional.of(new Rule(folder, segments, negated, foldersOnly));
        }

        boolean matches(String path, boolean isFolder) {
            if (foldersOnly && !isFolder) {
                return false;
            }
            String[] names = path.substring(folder.length()).split("/", -1);
            int segment = 0;
            int name = 0;
            int retrySegment = -1;
            int retryName = 0;
            while (name < names.length) {
                if (segment < segments.size() && segments.get(segment).equals(ANY_DEPTH)) {
                    retrySegment = ++segment;
                    retryName = name;
                } else if (segment < segments.size() && Wildcard.matches(segments.get(segment), names[name])) {
                    segment++;
                    name++;
                } else if (retrySegment >= 0) {
                    segment = retrySegment;
                    name = ++retryName;
                } else {
                    return false;
                }
            }
            return segment == segments.size();
        }
    }
}
