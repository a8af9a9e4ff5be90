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

    private record Rule(String folder, String glob, boolean negated, boolean foldersOnly) {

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
            // A pattern with no slash matches a name at any depth.
            String anchored = pattern.contains("/")
                    ? pattern.replaceFirst("^/", "").replaceAll("(?<![^/])\\*{3,}(?![^/])", "**")
                    : "**/" + pattern.replaceAll("\\*+", "*");
            // "a/**" is everything inside a, but not a itself.
            String glob = ("/" + anchored).endsWith("/**") ? anchored + "/*" : anchored;
            return Optional.of(new Rule(folder, glob, negated, foldersOnly));
        }

        boolean matches(String path, boolean isFolder) {
            return (isFolder || !foldersOnly) && Wildcard.matchesPath(glob, path.substring(folder.length()));
        }
    }
}
