package dev.tandem.core.agent.internal;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the argument patterns that cannot match what their author meant, in any workspace. */
public final class RulePatterns {
    public static final List<String> FILE_TOOLS = List.of("read", "write", "edit");

    private static final List<String> SEARCH_TOOLS = List.of("glob", "grep");

    private record Mistake(Pattern shape, String advice) {
        Mistake(String shape, String advice) {
            this(Pattern.compile(shape), advice);
        }
    }

    private static final List<Mistake> PATH_MISTAKES = List.of(
            new Mistake("\\\\", "separate folders with /, not \\"),
            new Mistake("\\{[^{},]*+,[^{}]*+}", "* is the only wildcard; write one rule for each choice in the braces"),
            new Mistake("\\?|^[!^]|\\([^()|]*+\\|[^()]*+\\)", "* is the only wildcard"),
            new Mistake("\\*[\\w.]*+[,;]|[,;] ?\\*", "write one rule for each path"),
            new Mistake("^([\"']).*\\1$", "write the path without quotes"),
            // A name such as [id] or [...slug].tsx is a real one in web projects.
            new Mistake(
                    "[*.]\\[|\\[[!^]|\\[(\\w-\\w)++]|]\\w", "* is the only wildcard, so brackets stand for themselves"),
            new Mistake("^(~|\\$HOME)(/|$)", "write the home folder out in full"),
            new Mistake("^(\\$[A-Z_]++|\\$\\{\\w++}|%\\w++%)(/|$)", "variables are not expanded"),
            new Mistake("^\\./?$", "use * for the whole workspace"),
            new Mistake("(^|/)\\.\\.(/|$)|/\\.(/|$)|.//", "write the path without .., . or a doubled /"));

    private RulePatterns() {}

    /** What is wrong with a rule's pattern, if anything is. */
    public static Optional<String> mistake(String toolPattern, String pattern, boolean allows) {
        if (pattern.isBlank()) {
            return Optional.of("the pattern is empty; * covers every call");
        }
        if (!pattern.equals(pattern.strip())) {
            return Optional.of("the pattern starts or ends with white space");
        }
        if (!allows && pattern.contains("/") && SEARCH_TOOLS.stream().anyMatch(toolPattern::equalsIgnoreCase)) {
            return Optional.of("the pattern is matched against what is searched for; to hide files, deny read");
        }
        if (!isPath(toolPattern, pattern)) {
            return Optional.empty();
        }
        if (allows && pattern.endsWith("/")) {
            return Optional.of("to allow what is in a folder, write " + pattern + "*");
        }
        return PATH_MISTAKES.stream()
                .filter(mistake -> mistake.shape().matcher(pattern).find())
                .map(Mistake::advice)
                .findFirst();
    }

    /** Whether the pattern is a path. In a rule that also covers the shell, one with a space is a command. */
    public static boolean isPath(String toolPattern, String pattern) {
        return FILE_TOOLS.stream().anyMatch(tool -> NamePattern.matches(toolPattern, tool))
                && !(NamePattern.matches(toolPattern, "bash") && pattern.contains(" "));
    }
}
