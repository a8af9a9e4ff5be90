package dev.tandem.repograph.internal.gaps;

import dev.tandem.repograph.internal.text.Terms;
import java.util.function.IntPredicate;

/**
 * A text to find as a whole word.
 *
 * @param where the files in which it counts
 */
record SoughtName(String text, Kind kind, IntPredicate where) {
    private static final int MAX_EXPRESSION_CHARS = 200;

    /** What a name stands for, which decides where on a line it counts. */
    enum Kind {
        SYMBOL,
        /** What an accessor stands for. An edge of this name leads to something else, such as the field. */
        PROPERTY,
        /** A file of code that is named by an ordinary word. It counts only in a path. */
        WORD_FOR_CODE,
        /** Any other file that is named so. It counts in quotes too, as a view's name does. */
        WORD_FOR_RESOURCE,
        /** A file that is no code. No link leads to it, so it counts even on a line that the graph understands. */
        RESOURCE;

        boolean isResource() {
            return this == WORD_FOR_RESOURCE || this == RESOURCE;
        }

        boolean fits(char before, char after) {
            return this == SYMBOL
                    || this == PROPERTY
                    || this == RESOURCE
                    || (before == '/' && after != '/')
                    || (isResource() && isQuoted(before, after));
        }
    }

    /** What else a line may hold, which decides whether a single word on it is a name. */
    enum Setting {
        ANYTHING,
        /** Sentences, in which a word that stands by itself is no name, unless a template's braces are around it. */
        PROSE,
        /** Code in which the graph has linked the bare names, so that only a member, a call or a whole string is left. */
        PARSED_CODE;

        boolean fits(char before, char after, boolean inBraces) {
            return switch (this) {
                case ANYTHING -> true;
                case PROSE -> " >=".indexOf(before) < 0 || after == '(' || inBraces;
                case PARSED_CODE -> ".:>/".indexOf(before) >= 0 || after == '(' || isQuoted(before, after);
            };
        }
    }

    /** The offset of the first occurrence, or -1. */
    int in(String line, Setting setting) {
        for (int at = line.indexOf(text); at >= 0; at = line.indexOf(text, at + 1)) {
            char before = at == 0 ? ' ' : line.charAt(at - 1);
            char after = at + text.length() == line.length() ? ' ' : line.charAt(at + text.length());
            if (!isInWord(before)
                    && !isInWord(after)
                    && kind.fits(before, after)
                    && (setting.fits(before, after, setting == Setting.PROSE && isInBraces(line, at))
                            || Terms.words(text).length > 1)) {
                return at;
            }
        }
        return -1;
    }

    boolean isRepeatedIn(String line) {
        return line.indexOf(text) != line.lastIndexOf(text);
    }

    private static boolean isInBraces(String line, int at) {
        String before = line.substring(Math.max(0, at - MAX_EXPRESSION_CHARS), at);
        return before.lastIndexOf('{') > before.lastIndexOf('}');
    }

    private static boolean isQuoted(char before, char after) {
        return before == after && (after == '"' || after == '\'');
    }

    private static boolean isInWord(char c) {
        return c == '_' || (Character.isLetterOrDigit(c) && !Character.isIdeographic(c));
    }
}
