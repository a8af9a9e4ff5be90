package dev.tandem.core.run.internal.policy;

import dev.tandem.core.agent.Permission;
import dev.tandem.core.agent.PermissionRule;
import dev.tandem.core.internal.text.Stars;
import dev.tandem.core.internal.workspace.FileNames;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** One thing that a call does, as rules' patterns see it. A pattern that asks or denies matches more spellings. */
sealed interface Subject {
    boolean isCoveredBy(PermissionRule rule);

    static Subject of(String text) {
        return new Words(List.of(text), List.of(text));
    }

    /**
     * A simple command, or a tool's main argument.
     *
     * @param texts the spellings that a pattern which allows may match; none if no pattern may allow it
     * @param aliases the spellings that a pattern which asks or denies may match
     */
    record Words(List<String> texts, List<String> aliases) implements Subject {
        @Override
        public boolean isCoveredBy(PermissionRule rule) {
            return rule.permission() == Permission.ALLOW
                    ? anyMatches(rule.argumentPattern(), texts)
                    : anyMatchesInAnyCase(rule.argumentPattern(), aliases) || isCoveredAsPrefix(rule.argumentPattern());
        }

        /** Claude Code writes {@code git push:*} for {@code git push *}. */
        private boolean isCoveredAsPrefix(String pattern) {
            return pattern.endsWith(":*")
                    && anyMatchesInAnyCase(pattern.substring(0, pattern.length() - 2) + " *", aliases);
        }
    }

    /**
     * A file. A pattern may give its relative or its absolute path; one that asks or denies may name a folder above it.
     *
     * @param root the workspace's absolute path, ending in a slash
     * @param path relative to the root, or absolute if it lies outside
     */
    record File(String root, String path, GuardedFiles.Guard guard) implements Subject {
        private static final Pattern ABSOLUTE = Pattern.compile("/|[A-Za-z]:/");

        @Override
        public boolean isCoveredBy(PermissionRule rule) {
            String written = rule.argumentPattern();
            String pattern = written.startsWith("./") ? written.substring(2) : written;
            String name = isAbsolute(pattern) && !isAbsolute(path) ? root + path : path;
            return rule.permission() == Permission.ALLOW
                    ? anyMatches(pattern, List.of(name))
                    : anyMatchesInAnyCase(pattern, withFolders(name));
        }

        /** The pattern without the folders that lead to the workspace, whose names say nothing of its files. */
        String below(String pattern) {
            for (int slash = root.length() - 1; slash >= 0; slash = root.lastIndexOf('/', slash - 1)) {
                if (pattern.regionMatches(0, root, 0, slash + 1)) {
                    return pattern.substring(slash + 1);
                }
            }
            return pattern;
        }

        static boolean isAbsolute(String text) {
            return ABSOLUTE.matcher(text).lookingAt();
        }

        private static List<String> withFolders(String name) {
            List<String> names = new ArrayList<>(List.of(name));
            for (int slash = name.indexOf('/'); slash >= 0; slash = name.indexOf('/', slash + 1)) {
                names.add(name.substring(0, slash));
                names.add(name.substring(0, slash + 1));
            }
            return names;
        }
    }

    private static boolean anyMatchesInAnyCase(String pattern, List<String> texts) {
        return anyMatches(
                FileNames.fold(pattern), texts.stream().map(FileNames::fold).toList());
    }

    private static boolean anyMatches(String pattern, List<String> texts) {
        return pattern.equals("*") || texts.stream().anyMatch(text -> matches(pattern, text));
    }

    /** {@code git log *} also covers a bare {@code git log}, and a leading {@code **}{@code /} also covers no folder. */
    private static boolean matches(String pattern, String text) {
        return Stars.match(pattern, text)
                || (pattern.endsWith(" *") && Stars.match(pattern.substring(0, pattern.length() - 2), text))
                || (pattern.contains("**/") && Stars.match(pattern.replace("**/", ""), text));
    }
}
