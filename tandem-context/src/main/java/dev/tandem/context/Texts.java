package dev.tandem.context;

import java.util.HexFormat;

/** Edits text without ever leaving half a surrogate pair, for which a provider rejects the whole request. */
final class Texts {
    private Texts() {}

    /** The text with U+FFFD for each lone surrogate. The same object if it has none. */
    static String wellFormed(String text) {
        char[] repaired = null;
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            if (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE) {
                repaired = repaired == null ? text.toCharArray() : repaired;
                repaired[i] = '\uFFFD';
            }
            i += Character.charCount(c);
        }
        return repaired == null ? text : new String(repaired);
    }

    /** Stricter than {@link String#isBlank}, which takes no-break spaces and byte-order marks for text. */
    static boolean isBlank(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!Character.isWhitespace(c) && !Character.isSpaceChar(c) && c != '\uFEFF' && c != '\u0085') {
                return false;
            }
        }
        return true;
    }

    /** At most {@code keep} characters of the text, two thirds from its start, around a note of what is missing. */
    static String shortened(String text, int keep) {
        int head = keep - keep / 3;
        int tail = text.length() - keep / 3;
        head -= splitsPair(text, head) ? 1 : 0;
        tail += splitsPair(text, tail) ? 1 : 0;
        return wellFormed(text.substring(0, head) + "\n[" + note(tail - head) + "]\n" + text.substring(tail));
    }

    static String note(int characters) {
        return characters + " characters omitted to fit the context window";
    }

    private static boolean splitsPair(String text, int at) {
        return at > 0 && at < text.length() && Character.isSurrogatePair(text.charAt(at - 1), text.charAt(at));
    }

    /** A JSON string on one line, with no {@code <} that could close a tag around it. */
    static String quoted(String text) {
        StringBuilder out = new StringBuilder("\"");
        wellFormed(text).chars().forEach(c -> {
            if (c == '"' || c == '\\') {
                out.append('\\').append((char) c);
            } else if (c == '\n') {
                out.append("\\n");
            } else if (Character.isISOControl(c) || c == '<' || c == '\u2028' || c == '\u2029') {
                out.append("\\u").append(HexFormat.of().toHexDigits((char) c));
            } else {
                out.append((char) c);
            }
        });
        return out.append('"').toString();
    }
}
