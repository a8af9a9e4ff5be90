package dev.tandem.repograph.internal.syntax.guard;

import java.util.Optional;

/**
 * Until it is closed, {@code a<b} may be a comparison or a type, and {@code (a} a cast, a lambda or a value, and the
 * parser keeps every reading. If the file ends with thousands of those undecided, it lists the ways through them in
 * quadratic time and memory, and checks no deadline meanwhile.
 */
final class UnclosedGuard {
    private static final int MAX_BRACKETS = 1000;
    private static final int MAX_TYPE_ARGUMENTS = 500;

    private UnclosedGuard() {}

    static Optional<String> bracketsOrTypeArguments(byte[] text) {
        return brackets(text).or(() -> typeArguments(text));
    }

    /** Brackets between quotes on one line do not count, nor those of a terminal's colour codes. */
    static Optional<String> brackets(byte[] text) {
        int round = 0;
        int square = 0;
        int curly = 0;
        for (int i = 0; i < text.length; i++) {
            switch (text[i]) {
                case '(' -> round++;
                case '[' -> square += Character.isDigit(Bytes.at(text, i + 1)) ? 0 : 1;
                case '{' -> curly++;
                case ')' -> round = Math.max(0, round - 1);
                case ']' -> square = Math.max(0, square - 1);
                case '}' -> curly = Math.max(0, curly - 1);
                case '"', '\'' -> i = closingQuote(text, i);
                case '\\' -> i++;
                default -> {}
            }
        }
        return round + square + curly > MAX_BRACKETS
                ? Optional.of("more than " + MAX_BRACKETS + " unclosed brackets")
                : Optional.empty();
    }

    /** The quote itself if its line does not close it, or if it looks like an apostrophe or a Rust lifetime. */
    private static int closingQuote(byte[] text, int quote) {
        int before = Bytes.at(text, quote - 1);
        if (text[quote] == '\'' && (before == '&' || before == '<' || Bytes.isWord(before))) {
            return quote;
        }
        int end = Bytes.closingQuote(text, quote);
        boolean closed =
                Bytes.at(text, end) == text[quote] && !(text[quote] == '\'' && Bytes.isWord(Bytes.at(text, end + 1)));
        return closed ? end : quote;
    }

    private static Optional<String> typeArguments(byte[] text) {
        int open = 0;
        int abandoned = 0;
        for (int i = 0; i < text.length; i++) {
            int c = text[i] & 0xFF;
            if (c == '<' && Bytes.at(text, i - 1) != '<' && Bytes.at(text, i + 1) != '<') {
                if (++open + abandoned > MAX_TYPE_ARGUMENTS) {
                    return Optional.of("more than " + MAX_TYPE_ARGUMENTS + " unclosed type argument lists");
                }
            } else if (open > 0 && c == '>') {
                open--;
            } else if (open > 0 && !continuesType(c)) {
                // One that is left open is a plain comparison. A syntax error can leave more on the parser's stack.
                abandoned += open - 1;
                open = 0;
            }
        }
        return Optional.empty();
    }

    private static boolean continuesType(int c) {
        return Bytes.isWord(c) || c <= ' ' || ",.:[]$@*".indexOf(c) >= 0;
    }
}
