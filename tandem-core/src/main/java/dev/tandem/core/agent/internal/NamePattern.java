package dev.tandem.core.agent.internal;

import dev.tandem.core.internal.text.Stars;
import java.util.Locale;

/** Matches the names of tools and skills, which each product spells its own way. */
public final class NamePattern {
    private NamePattern() {}

    /** Whether the name fits, where {@code *} stands for any text. Letter case and the kind of separator are ignored. */
    public static boolean matches(String pattern, String name) {
        return Stars.match(fold(pattern), fold(name));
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
