package dev.tandem.repograph.internal.language.systems;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tandem.repograph.internal.syntax.guard.Bytes;

/** Steps over the comments and tokens of a language that has a preprocessor. */
public enum Lexer {
    C,
    C_SHARP;

    private static final int MAX_RAW_DELIMITER = 16;

    /** After the comment that starts here; here if none does. */
    public int afterComment(byte[] text, int at) {
        if (Bytes.at(text, at) != '/') {
            return at;
        }
        return switch (Bytes.at(text, at + 1)) {
            case '/' -> Bytes.lineEnd(text, at);
            case '*' -> Bytes.after(text, at + 2, "*/");
            default -> at;
        };
    }

    /** After the word, literal or single sign that starts here. */
    public int afterToken(byte[] text, int at) {
        int first = text[at] & 0xFF;
        if (first == '"' || first == '\'') {
            return this == C_SHARP && first == '"' ? afterCSharpString(text, at) : afterQuoted(text, at);
        }
        int end = Math.max(at + 1, Bytes.wordEnd(text, at));
        while (first >= '0' && first <= '9' && Bytes.at(text, end) == '\'' && Bytes.isWord(Bytes.at(text, end + 1))) {
            end = Bytes.wordEnd(text, end + 1);
        }
        boolean raw = this == C && text[end - 1] == 'R' && end - at <= 3 && Bytes.at(text, end) == '"';
        return raw ? afterRawString(text, end) : end;
    }

    private static int afterQuoted(byte[] text, int start) {
        int at = Bytes.closingQuote(text, start);
        return Math.min(text.length, Bytes.at(text, at) == '\n' ? at : at + 1);
    }

    private static int afterRawString(byte[] text, int quote) {
        for (int at = quote + 1; at <= quote + 1 + MAX_RAW_DELIMITER && at < text.length; at++) {
            if (text[at] == '(') {
                return Bytes.after(text, at, ")" + new String(text, quote + 1, at - quote - 1, ISO_8859_1) + "\"");
            }
        }
        return quote;
    }

    private static int afterCSharpString(byte[] text, int start) {
        if (Bytes.at(text, start - 1) == '@' || Bytes.startsWith(text, start - 2, "@$")) {
            int end = Bytes.after(text, start + 1, "\"");
            while (Bytes.at(text, end) == '"') {
                end = Bytes.after(text, end + 1, "\"");
            }
            return end;
        }
        int quotes = 0;
        while (quotes < MAX_RAW_DELIMITER && Bytes.at(text, start + quotes) == '"') {
            quotes++;
        }
        return quotes < 3 ? afterQuoted(text, start) : Bytes.after(text, start + quotes, "\"".repeat(quotes));
    }
}
