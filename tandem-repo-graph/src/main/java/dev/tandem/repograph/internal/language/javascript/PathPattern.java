package dev.tandem.repograph.internal.language.javascript;

import dev.tandem.core.internal.workspace.Wildcard;
import java.util.BitSet;

/** The globs of {@code tsconfig.json} and of workspace lists: {@code *}, {@code ?} and {@code **}. */
final class PathPattern {
    private PathPattern() {}

    static boolean matches(String pattern, String path) {
        String[] segments = path.split("/", -1);
        // Each number of leading segments that the pattern so far can match.
        BitSet matched = new BitSet();
        matched.set(0);
        // Brackets are literal here, as in a folder named "[id]".
        for (String wanted : pattern.replace("[", "\\[").split("/", -1)) {
            BitSet next = new BitSet();
            if (wanted.equals("**") && !matched.isEmpty()) {
                next.set(matched.nextSetBit(0), segments.length + 1);
            }
            matched.stream()
                    .filter(at -> at < segments.length && Wildcard.matches(wanted, segments[at]))
                    .forEach(at -> next.set(at + 1));
            matched = next;
        }
        return matched.get(segments.length);
    }

    /** Whether the pattern matches the path or one of the folders above it. */
    static boolean covers(String pattern, String path) {
        return pattern.isEmpty() || matches(pattern + "/**", path);
    }
}
