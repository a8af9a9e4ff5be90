package dev.tandem.core.internal.workspace;

import java.util.BitSet;
import java.util.Map;
import java.util.regex.Pattern;

/** Matches paths against {@code **}, {@code *}, {@code ?}, {@code [a-z]} and {@code \} escapes, as git does. */
public final class Wildcard {
    private static final int NO_MATCH = -1;
    private static final Map<String, Pattern> NAMED_SETS = Map.of(
            "[:alnum:]", Pattern.compile("\\p{Alnum}"),
            "[:alpha:]", Pattern.compile("\\p{Alpha}"),
            "[:blank:]", Pattern.compile("\\p{Blank}"),
            "[:cntrl:]", Pattern.compile("\\p{Cntrl}"),
            "[:digit:]", Pattern.compile("\\p{Digit}"),
            "[:lower:]", Pattern.compile("\\p{Lower}"),
            "[:punct:]", Pattern.compile("\\p{Punct}"),
            "[:space:]", Pattern.compile("\\p{Space}"),
            "[:upper:]", Pattern.compile("\\p{Upper}"),
            "[:xdigit:]", Pattern.compile("\\p{XDigit}"));

    private Wildcard() {}

    /** Whether a path's segments match a pattern's, of which {@code **} stands for any number. */
    public static boolean matchesPath(String pattern, String path) {
        String[] names = path.split("/", -1);
        // Each number of leading names that the pattern so far can match.
        BitSet matched = new BitSet();
        matched.set(0);
        for (String segment : pattern.split("/", -1)) {
            BitSet next = new BitSet();
            if (segment.equals("**") && !matched.isEmpty()) {
                next.set(matched.nextSetBit(0), names.length + 1);
            }
            for (int at = matched.nextSetBit(0); at >= 0 && at < names.length; at = matched.nextSetBit(at + 1)) {
                if (matches(segment, names[at])) {
                    next.set(at + 1);
                }
            }
            matched = next;
        }
        return matched.get(names.length);
    }

    /** Only the latest star is ever retried, so no pattern takes exponential time. */
    private static boolean matches(String pattern, String name) {
        int at = 0;
        int index = 0;
        int retryAt = NO_MATCH;
        int retryIndex = 0;
        while (index < name.length()) {
            if (pattern.startsWith("*", at)) {
                retryAt = ++at;
                retryIndex = index;
                continue;
            }
            at = matchOne(pattern, at, name.charAt(index++));
            if (at == NO_MATCH) {
                if (retryAt == NO_MATCH) {
                    return false;
                }
                at = retryAt;
                index = ++retryIndex;
            }
        }
        return pattern.substring(at).chars().allMatch(c -> c == '*');
    }

    /** Where the pattern goes on after matching {@code c} at {@code at}. */
    private static int matchOne(String pattern, int at, char c) {
        if (at == pattern.length()) {
            return NO_MATCH;
        }
        return switch (pattern.charAt(at)) {
            case '?' -> at + 1;
            case '[' -> matchSet(pattern, at + 1, c);
            case '\\' -> at + 1 < pattern.length() && pattern.charAt(at + 1) == c ? at + 2 : NO_MATCH;
            default -> pattern.charAt(at) == c ? at + 1 : NO_MATCH;
        };
    }

    private static int matchSet(String pattern, int start, char c) {
        boolean negated = pattern.startsWith("!", start) || pattern.startsWith("^", start);
        int first = negated ? start + 1 : start;
        boolean found = false;
        int at = first;
        while (at < pattern.length()) {
            if (pattern.charAt(at) == ']' && at > first) {
                return found != negated ? at + 1 : NO_MATCH;
            }
            int nameEnd = pattern.startsWith("[:", at) ? pattern.indexOf(":]", at) + 2 : 0;
            Pattern named = nameEnd > at ? NAMED_SETS.get(pattern.substring(at, nameEnd)) : null;
            if (named != null) {
                found |= named.matcher(String.valueOf(c)).matches();
                at = nameEnd;
                continue;
            }
            at += pattern.charAt(at) == '\\' && at + 1 < pattern.length() ? 1 : 0;
            char low = pattern.charAt(at++);
            char high = low;
            if (pattern.startsWith("-", at) && at + 1 < pattern.length() && pattern.charAt(at + 1) != ']') {
                high = pattern.charAt(at + 1);
                at += 2;
            }
            found |= c == low || (low <= c && c <= high);
        }
        return NO_MATCH;
    }
}
