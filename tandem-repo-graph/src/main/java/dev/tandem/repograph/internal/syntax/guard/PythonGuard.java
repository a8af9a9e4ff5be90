package dev.tandem.repograph.internal.syntax.guard;

import java.util.BitSet;
import java.util.Optional;

/**
 * The Python scanner saves its state in 1,024 bytes: two of header, up to 255 for open strings, and two for each open
 * block, of which the last can overrun the buffer. Each open block is indented further than the one before, so a file
 * with few different widths of indentation is safe.
 */
final class PythonGuard {
    private static final int MAX_INDENT_WIDTHS = 380;
    private static final int TAB_WIDTH = 8;
    private static final int WIDTH_MASK = 0xFFFF;

    /** At each comment, the scanner reads on through all the comments that follow it. */
    private static final int MAX_COMMENT_RUN = 50;

    private PythonGuard() {}

    /** Measures as the scanner does, but backwards, because a backslash carries a width on to the next line. */
    static Optional<String> refusal(byte[] text) {
        BitSet widths = new BitSet();
        int width = 0;
        boolean settled = false;
        for (int i = text.length - 1; i >= 0; i--) {
            switch (text[i]) {
                case ' ' -> width += settled ? 0 : 1;
                case '\t' -> width += settled ? 0 : TAB_WIDTH;
                case '\f', '\r' -> settled = true;
                case '\n' -> {
                    widths.set(width & WIDTH_MASK);
                    int backslash = Bytes.at(text, i - 1) == '\r' ? i - 2 : i - 1;
                    if (Bytes.at(text, backslash) == '\\') {
                        i = backslash;
                    } else {
                        settled = true;
                    }
                }
                default -> {
                    width = 0;
                    settled = false;
                }
            }
        }
        return widths.cardinality() > MAX_INDENT_WIDTHS
                ? Optional.of("more than " + MAX_INDENT_WIDTHS + " levels of indentation")
                : Optional.empty();
    }

    /** Blanks the rest of a long run of comment lines, but for any that might really be the end of a string. */
    static byte[] rewrite(byte[] original) {
        byte[] text = original.clone();
        int run = 0;
        int line = 0;
        while (line < text.length) {
            int first = Bytes.skipBlanks(text, line);
            int end = Bytes.lineEnd(text, first);
            if (first < end) {
                run = text[first] == '#' ? run + 1 : 0;
                if (run > MAX_COMMENT_RUN && !hasTripleQuote(text, first, end)) {
                    Bytes.blank(text, first, end);
                }
            }
            line = end + 1;
        }
        return text;
    }

    private static boolean hasTripleQuote(byte[] text, int start, int end) {
        for (int i = start; i < end; i++) {
            if (Bytes.startsWith(text, i, "\"\"\"") || Bytes.startsWith(text, i, "'''")) {
                return true;
            }
        }
        return false;
    }
}
