package dev.tandem.repograph.internal.syntax.guard;

/** Reads and blanks UTF-8 text without decoding it. */
public final class Bytes {
    private Bytes() {}

    /** The byte at this offset, or 0 outside the text. */
    public static int at(byte[] text, int offset) {
        return offset >= 0 && offset < text.length ? text[offset] & 0xFF : 0;
    }

    /** Whether it may be part of an identifier. Every byte outside ASCII may. */
    public static boolean isWord(int c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c >= 0x80;
    }

    public static boolean startsWith(byte[] text, int offset, String ascii) {
        for (int i = 0; i < ascii.length(); i++) {
            if (at(text, offset + i) != ascii.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    public static int wordEnd(byte[] text, int from) {
        int end = from;
        while (isWord(at(text, end))) {
            end++;
        }
        return end;
    }

    /** The offset of the next line feed, or the length of the text. */
    public static int lineEnd(byte[] text, int from) {
        int end = from;
        while (end < text.length && text[end] != '\n') {
            end++;
        }
        return end;
    }

    /** The offset of the quote that closes the one at this offset, or else of the end of the line or text. */
    public static int closingQuote(byte[] text, int quote) {
        int at = quote + 1;
        while (at < text.length && text[at] != text[quote] && text[at] != '\n') {
            at += text[at] == '\\' ? 2 : 1;
        }
        return at;
    }

    /** The offset after the next occurrence of the closer, or the length of the text. */
    public static int after(byte[] text, int from, String closer) {
        int at = from;
        while (at < text.length && !startsWith(text, at, closer)) {
            at++;
        }
        return Math.min(text.length, at + closer.length());
    }

    /** The first offset from here that holds neither a space nor a tab. */
    public static int skipBlanks(byte[] text, int from) {
        int end = from;
        while (at(text, end) == ' ' || at(text, end) == '\t') {
            end++;
        }
        return end;
    }

    /** Turns a range into spaces, but for its line feeds. */
    public static void blank(byte[] text, int start, int end) {
        for (int i = start; i < end; i++) {
            if (text[i] != '\n') {
                text[i] = ' ';
            }
        }
    }
}
