package dev.tandem.repograph.internal.syntax.guard;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/**
 * The Kotlin scanner aborts the process when 1,024 strings are open. They need not be nested: recovering from a syntax
 * error can skip a string's end, and then it stays open for the rest of the file. Only a text with fewer double quotes
 * than that is sure to be safe, so in any other, some string literals are replaced by a placeholder name.
 */
final class KotlinGuard {
    private static final int MAX_QUOTES = 1000;

    /** In a UTF-8 locale, the scanner reads to the end of a run of these once for each of them. */
    private static final int MAX_WIDE_SPACES = 1000;

    private KotlinGuard() {}

    /** A string literal that is inside no other. */
    private record Literal(int start, int end, boolean hasCode) {}

    private enum Within {
        STRING,
        RAW_STRING,
        BRACES
    }

    static Optional<String> refusal(byte[] text) {
        int run = 0;
        for (int i = 0; i < text.length; i++) {
            int c = text[i] & 0xFF;
            if (c >= 0xE1 && c <= 0xE3 && isWideSpace(c, Bytes.at(text, i + 1), Bytes.at(text, i + 2))) {
                if (++run > MAX_WIDE_SPACES) {
                    return Optional.of("more than " + MAX_WIDE_SPACES + " Unicode spaces in a row");
                }
            } else if (c > ' ' && c < 0x80 && Bytes.isWord(c)) {
                run = 0;
            }
        }
        return Optional.empty();
    }

    private static boolean isWideSpace(int first, int second, int third) {
        return Character.isSpaceChar((first & 0x0F) << 12 | (second & 0x3F) << 6 | (third & 0x3F));
    }

    /** Keeps as many literals as is safe, and first those with code in them. */
    static byte[] rewrite(byte[] original) {
        if (quotes(original, 0, original.length) <= MAX_QUOTES) {
            return original;
        }
        byte[] text = original.clone();
        for (int i = 0; i < text.length; i++) {
            text[i] = text[i] == '"' ? (byte) '_' : text[i];
        }
        List<Literal> literals = literals(original);
        literals.sort(Comparator.comparing(literal -> !literal.hasCode()));
        int room = MAX_QUOTES;
        for (Literal literal : literals) {
            int quotes = quotes(original, literal.start(), literal.end());
            if (quotes <= room) {
                room -= quotes;
                System.arraycopy(original, literal.start(), text, literal.start(), literal.end() - literal.start());
            } else {
                mask(text, literal.start(), literal.end());
            }
        }
        return text;
    }

    /** A literal of several lines becomes a call, whose parentheses keep the statement from ending early. */
    private static void mask(byte[] text, int start, int end) {
        Bytes.blank(text, start + 1, end);
        for (int i = start + 2; i < end - 1; i++) {
            if (text[i] == '\n' && text[start + 1] == ' ' && text[end - 1] == ' ') {
                text[start + 1] = '(';
                text[end - 1] = ')';
            }
        }
    }

    private static int quotes(byte[] text, int start, int end) {
        int count = 0;
        for (int i = start; i < end; i++) {
            count += text[i] == '"' ? 1 : 0;
        }
        return count;
    }

    private static List<Literal> literals(byte[] text) {
        List<Literal> literals = new ArrayList<>();
        Deque<Within> open = new ArrayDeque<>();
        int start = 0;
        boolean hasCode = false;
        int at = 0;
        while (at < text.length) {
            Within within = open.peek();
            if (within == null) {
                start = at;
                hasCode = false;
            }
            hasCode |= within == Within.BRACES;
            at = within == null || within == Within.BRACES ? stepInCode(text, at, open) : stepInString(text, at, open);
            if (within != null && open.isEmpty()) {
                literals.add(new Literal(start, at, hasCode));
            }
        }
        return literals;
    }

    private static int stepInCode(byte[] text, int at, Deque<Within> open) {
        switch (text[at]) {
            case '"' -> {
                boolean raw = Bytes.startsWith(text, at, "\"\"\"");
                open.push(raw ? Within.RAW_STRING : Within.STRING);
                return at + (raw ? 3 : 1);
            }
            case '{' -> {
                if (!open.isEmpty()) {
                    open.push(Within.BRACES);
                }
            }
            case '}' -> open.poll();
            case '\'', '`' -> {
                return Bytes.closingQuote(text, at) + 1;
            }
            case '/' -> {
                return Bytes.at(text, at + 1) == '/' ? Bytes.lineEnd(text, at) : afterBlockComment(text, at);
            }
            default -> {}
        }
        return at + 1;
    }

    private static int afterBlockComment(byte[] text, int start) {
        int depth = 0;
        int at = start;
        do {
            int step = Bytes.startsWith(text, at, "/*") ? 1 : Bytes.startsWith(text, at, "*/") ? -1 : 0;
            depth += step;
            at += step == 0 ? 1 : 2;
        } while (depth > 0 && at < text.length);
        return at;
    }

    private static int stepInString(byte[] text, int at, Deque<Within> open) {
        if (Bytes.startsWith(text, at, "${")) {
            open.push(Within.BRACES);
            return at + 2;
        }
        int end = at + 1;
        if (open.peek() == Within.STRING) {
            if (text[at] == '"' || text[at] == '\n') {
                open.pop();
            }
            return text[at] == '\\' ? end + 1 : end;
        }
        if (Bytes.startsWith(text, at, "\"\"\"")) {
            open.pop();
            while (Bytes.at(text, end) == '"') {
                end++;
            }
        }
        return end;
    }
}
