package dev.tandem.repograph.internal.language.repair;

import dev.tandem.repograph.internal.syntax.Node;
import org.jspecify.annotations.Nullable;

/** The kinds of bracket, known by the tokens that the grammars have for them. */
enum Bracket {
    ROUND(")"),
    SQUARE("]"),
    CURLY("}"),
    /** Ruby's keywords that an {@code end} closes. */
    KEYWORD(";end");

    /** What is written to close one. */
    final String closer;

    Bracket(String closer) {
        this.closer = closer;
    }

    /** Whether it holds statements or members, which need not be indented. */
    boolean isBlock() {
        return this == CURLY || this == KEYWORD;
    }

    static @Nullable Bracket openedBy(Node token, boolean keywords) {
        if (token.isNamed()) {
            return null;
        }
        return switch (token.type()) {
            case "(", "%w(", "%i(" -> ROUND;
            case "[", "[[", "#[" -> SQUARE;
            case "{", "{|", "${", "#{" -> CURLY;
            case "def", "class", "module", "begin", "case", "for" -> keywords ? KEYWORD : null;
            case "if", "unless", "while", "until" -> keywords && !isModifier(token) ? KEYWORD : null;
            case "do" -> keywords && !token.parent().is("do") ? KEYWORD : null;
            default -> null;
        };
    }

    static @Nullable Bracket closedBy(Node token, boolean keywords) {
        if (token.isNamed()) {
            return keywords && isMisreadEnd(token) ? KEYWORD : null;
        }
        return switch (token.type()) {
            case ")" -> ROUND;
            case "]", "]]" -> SQUARE;
            case "}", "|}" -> CURLY;
            case "end" -> KEYWORD;
            default -> null;
        };
    }

    private static boolean isModifier(Node keyword) {
        String holder = keyword.parent().type();
        return holder.endsWith("_modifier") || holder.endsWith("_guard");
    }

    /** Inside an open bracket, the grammar takes the keyword for a variable. */
    private static boolean isMisreadEnd(Node token) {
        int start = token.startByte();
        return token.is("identifier")
                && token.text().equals("end")
                && !token.tree().text(Math.max(0, start - 1), start).equals(".");
    }
}
