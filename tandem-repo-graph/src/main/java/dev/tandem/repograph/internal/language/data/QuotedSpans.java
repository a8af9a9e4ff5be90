package dev.tandem.repograph.internal.language.data;

/** Tells whether a position is inside a string that opens on its line. It keeps the last line that it was asked about. */
final class QuotedSpans {
    static final char NONE = 0;

    private final Text text;
    private int lineStart;
    private char[] quotes = new char[0];

    QuotedSpans(Text text) {
        this.text = text;
    }

    /** The quote that is open just before this position, or {@link #NONE}. */
    char quoteAround(int position) {
        if (position < lineStart || position >= lineStart + quotes.length) {
            readLine(position);
        }
        return quotes[position - lineStart];
    }

    private void readLine(int position) {
        lineStart = text.lineStart(position, position);
        quotes = new char[text.lineEnd(position) + 1 - lineStart];
        char open = NONE;
        boolean escaped = false;
        for (int i = 0; i < quotes.length; i++) {
            quotes[i] = open;
            char c = text.at(lineStart + i);
            if (!escaped && c == open) {
                open = NONE;
            } else if (!escaped
                    && open == NONE
                    && (c == '"' || c == '`' || (c == '\'' && !isApostrophe(lineStart + i)))) {
                open = c;
            }
            escaped = !escaped && c == '\\';
        }
    }

    /** As in {@code don't} and Rust's {@code &'static}, but not after a prefix, as in {@code b'…'}. */
    private boolean isApostrophe(int position) {
        return text.at(position - 1) == '&'
                || (Text.isLetterOrDigit(text.at(position - 1)) && Text.isLetterOrDigit(text.at(position - 2)));
    }
}
