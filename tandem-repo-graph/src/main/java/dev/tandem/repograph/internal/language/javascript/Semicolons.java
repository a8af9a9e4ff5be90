package dev.tandem.repograph.internal.language.javascript;

import dev.tandem.repograph.internal.syntax.guard.Bytes;

/**
 * Works around a gap in the TypeScript grammar. In a type written without semicolons, it takes a generic call signature on a
 * new line for type arguments of the member above, and loses the rest of the type.
 */
public final class Semicolons {
    private Semicolons() {}

    /** Puts a semicolon in the indentation of each line that opens type parameters after a finished type. */
    public static byte[] beforeCallSignatures(byte[] utf8) {
        byte[] text = utf8.clone();
        boolean afterType = false;
        for (int start = 0, end; start < utf8.length; start = end + 1) {
            int first = Bytes.skipBlanks(utf8, start);
            end = Bytes.lineEnd(utf8, first);
            if (first == end || utf8[first] == '/' || utf8[first] == '*') {
                continue;
            }
            // A comparison that is broken before its operator has a space after it.
            if (afterType && first > start && utf8[first] == '<' && (first + 1 == end || isNamePart(utf8[first + 1]))) {
                text[first - 1] = ';';
            }
            byte last = utf8[end - 1];
            boolean arrow = last == '>' && end - 1 > first && utf8[end - 2] == '=';
            afterType = !arrow && (isNamePart(last) || ">])}".indexOf(last) >= 0);
        }
        return text;
    }

    private static boolean isNamePart(byte c) {
        return Character.isLetterOrDigit(c) || c == '_';
    }
}
