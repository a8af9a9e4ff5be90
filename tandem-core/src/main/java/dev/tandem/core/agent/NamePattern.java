package dev.tandem.core.agent;

import java.util.Locale;

/** Matches the names of tools and skills, which each product spells its own way. */
final class NamePattern {
    private NamePattern() {}

    /** Whether the name fits, where {@code *} stands for any text. Letter case and the kind of separator are ignored. */
    static boolean matches(String pattern, String name) {
        String[] pieces = fold(pattern).split("\\*", -1);
        String text = fold(name);
        if (pieces.length == 1) {
            return text.equals(pieces[0]);
        }
        if (!text.startsWith(pieces[0])) {
            return false;
        }
        int at = pieces[0].length();
        for (int i = 1; i < pieces.length - 1; i++) {
            at = text.indexOf(pieces[i], at);
            if (at < 0) {
                return false;
            }
            at += pieces[i].length();
        }
        String last = pieces[pieces.length - 1];
        return text.length() - at >= last.length() && text.endsWith(last);
    }

    /** So {@code mcp__github__search}, {@code github/search} and {@code GitHub.search} are one tool. */
    private static String fold(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return (lower.startsWith("mcp__") && !lower.equals("mcp__*") ? lower.substring("mcp__".length()) : lower)
                .replace("__", "_")
                .replace('-', '_')
                .replace('.', '_')
                .replace('/', '_');
    }
}
