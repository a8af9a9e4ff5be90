package dev.tandem.repograph.internal.language.javascript;

import java.util.function.BiPredicate;
import java.util.function.IntPredicate;

/** The globs of {@code tsconfig.json} and of workspace lists: {@code *}, {@code ?} and {@code **}. */
final class PathPattern {
    private PathPattern() {}

    static boolean matches(String pattern, String path) {
        String[] wanted = pattern.split("/", -1);
        String[] segments = path.split("/", -1);
        return matches(
                wanted.length,
                segments.length,
                p -> wanted[p].equals("**"),
                (p, s) -> matchesSegment(wanted[p], segments[s]));
    }

    /** Goes back only to the latest wildcard, so no pattern takes exponential time. */
    private static boolean matches(
            int patternLength, int length, IntPredicate isWildcard, BiPredicate<Integer, Integer> accepts) {
        int p = 0;
        int wildcard = -1;
        int resume = 0;
        int at = 0;
        while (at < length) {
            if (p < patternLength && isWildcard.test(p)) {
                wildcard = p++;
                resume = at;
            } else if (p < patternLength && accepts.test(p, at)) {
                p++;
                at++;
            } else if (wildcard >= 0) {
                p = wildcard + 1;
                at = ++resume;
            } else {
                return false;
            }
        }
        while (p < patternLength && isWildcard.test(p)) {
            p++;
        }
        return p == patternLength;
    }

    /** Whether the pattern matches the path or one of the folders above it. */
    static boolean covers(String pattern, String path) {
        return pattern.isEmpty() || matches(pattern + "/**", path);
    }

    private static boolean matchesSegment(String pattern, String segment) {
        return matches(
                pattern.length(),
                segment.length(),
                p -> pattern.charAt(p) == '*',
                (p, s) -> pattern.charAt(p) == '?' || pattern.charAt(p) == segment.charAt(s));
    }
}
