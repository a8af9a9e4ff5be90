package dev.tandem.repograph.internal.language.data;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.repograph.internal.language.facts.ByteRange;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** UTF-8 text addressed by byte offset. Every position outside it reads as a line end, so scanners cannot overrun. */
final class Text {
    private final byte[] utf8;
    private final String charPerByte;

    Text(byte[] utf8) {
        this.utf8 = utf8;
        this.charPerByte = new String(utf8, ISO_8859_1);
    }

    int length() {
        return utf8.length;
    }

    char at(int position) {
        return position >= 0 && position < utf8.length ? (char) (utf8[position] & 0xff) : '\n';
    }

    boolean isAnyOf(int position, String characters) {
        return characters.indexOf(at(position)) >= 0;
    }

    boolean isWhitespace(int position) {
        return at(position) <= ' ';
    }

    boolean startsWith(String ascii, int position) {
        return charPerByte.startsWith(ascii, position);
    }

    boolean startsWithIgnoringCase(String lowerCase, int position) {
        for (int i = 0; i < lowerCase.length(); i++) {
            char c = at(position + i);
            if ((c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c) != lowerCase.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    /** The match of an ASCII pattern that starts at this position. */
    Optional<MatchResult> match(Pattern pattern, int position) {
        Matcher matcher = matcher(pattern, Math.min(position, length()), length());
        return matcher.lookingAt() ? Optional.of(matcher) : Optional.empty();
    }

    /** A matcher of this range, whose lookarounds see past it. */
    Matcher matcher(Pattern pattern, int start, int end) {
        return pattern.matcher(charPerByte).region(start, end).useTransparentBounds(true);
    }

    /** The start of the position's line, or the place {@code maxBytes} before the position if that is later. */
    int lineStart(int position, int maxBytes) {
        int start = position;
        while (position - start < maxBytes && at(start - 1) != '\n') {
            start--;
        }
        return start;
    }

    /** The next occurrence, or the length of the text. */
    int find(String ascii, int from) {
        int found = charPerByte.indexOf(ascii, from);
        return found < 0 ? utf8.length : found;
    }

    /** The first of these characters before the limit, or the limit. */
    int findAny(String characters, int from, int limit) {
        int position = from;
        while (position < limit && !isAnyOf(position, characters)) {
            position++;
        }
        return Math.min(position, limit);
    }

    int lineEnd(int from) {
        int found = charPerByte.indexOf('\n', from);
        return found < 0 ? utf8.length : found;
    }

    /** The first position that holds none of these characters. */
    int skip(String characters, int from) {
        int position = from;
        while (position < utf8.length && isAnyOf(position, characters)) {
            position++;
        }
        return position;
    }

    int skipBlanks(int from) {
        return skip(" \t", from);
    }

    /** The end of the range without its trailing whitespace. */
    int trimEnd(int start, int end) {
        int position = end;
        while (position > start && isWhitespace(position - 1)) {
            position--;
        }
        return position;
    }

    boolean isQuote(int position) {
        return at(position) == '"' || at(position) == '\'';
    }

    /** The quote that closes the one at {@code open}; failing that, the end of the line. */
    int closingQuote(int open) {
        return closingQuote(at(open), open + 1, true);
    }

    /** The next such quote on the line; failing that, the end of the line. */
    int closingQuote(char quote, int from, boolean backslashEscapes) {
        int position = from;
        while (at(position) != quote && at(position) != '\n') {
            position += backslashEscapes && at(position) == '\\' && at(position + 1) != '\n' ? 2 : 1;
        }
        return Math.min(position, utf8.length);
    }

    /** The end of a line together with the lines that a trailing backslash joins to it. */
    int continuedLineEnd(int from) {
        int position = from;
        while (at(position) != '\n') {
            position += at(position) == '\\' ? 2 : 1;
        }
        return Math.min(position, utf8.length);
    }

    String decode(int start, int end) {
        return new String(utf8, start, end - start, UTF_8);
    }

    /** The whole text, with spaces in place of everything but line ends in these ranges. */
    String blank(List<ByteRange> ranges) {
        byte[] copy = ranges.isEmpty() ? utf8 : utf8.clone();
        for (ByteRange range : ranges) {
            for (int i = range.start(); i < range.end(); i++) {
                copy[i] = (byte) (copy[i] == '\n' ? '\n' : ' ');
            }
        }
        return new String(copy, UTF_8);
    }

    static boolean isLetterOrDigit(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
    }

    /** Whether the position holds a character of an unquoted key. */
    boolean isNamePart(int position) {
        char c = at(position);
        return isLetterOrDigit(c) || c == '_' || c == '-' || c == '.' || c >= 0x80;
    }

    int nameStart(int from) {
        int position = from;
        while (isNamePart(position - 1)) {
            position--;
        }
        return position;
    }

    int nameEnd(int from) {
        int position = from;
        while (isNamePart(position)) {
            position++;
        }
        return position;
    }

    /** The end of the line on which a value ends. A quoted value may span lines. */
    int valueEnd(int start) {
        if (!isAnyOf(start, "\"'`")) {
            return continuedLineEnd(start);
        }
        char quote = at(start);
        int close = closingQuote(start);
        while (at(close) != quote && close < length()) {
            close = closingQuote(quote, close + 1, true);
        }
        // A quote with more after it opens the next value: this one was never closed.
        boolean closed = close < length() && isAnyOf(skipBlanks(close + 1), "#;\n");
        return lineEnd(closed ? close : start);
    }

    /** Whether this sign stands here before white space, as YAML's do. */
    boolean isIndicator(int position, char indicator) {
        return at(position) == indicator && isWhitespace(position + 1);
    }
}
