package dev.tandem.repograph.internal.language.javascript;

import dev.tandem.core.internal.workspace.Wildcard;

/** The globs of {@code tsconfig.json} and of workspace lists: {@code *}, {@code ?} and {@code **}. */
final class PathPattern {
    private PathPattern() {}

    static boolean matches(String pattern, String path) {
        // Brackets are literal here, as in a folder named "[id]".
        return Wildcard.matchesPath(pattern.replace("[", "\\["), path);
    }

    /** Whether the pattern matches the path or one of the folders above it. */
    static boolean covers(String pattern, String path) {
        return pattern.isEmpty() || matches(pattern + "/**", path);
    }
}
