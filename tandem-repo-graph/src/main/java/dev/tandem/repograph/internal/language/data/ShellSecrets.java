package dev.tandem.repograph.internal.language.data;

import java.util.function.IntUnaryOperator;

/**
 * Finds the literal secrets among shell commands: {@code TOKEN=x}, {@code ${TOKEN:-x}}, {@code --token x}, a header's
 * {@code Authorization: x}, and {@code ENV TOKEN x} or {@code setenv TOKEN x}. A value that is one variable or a
 * command is code, and stays.
 */
final class ShellSecrets {
    private static final String WORD_ENDS = " \t\n;&|<>)";

    private final Text text;
    private final Ranges secrets;
    private final SecretNames names = new SecretNames();

    private ShellSecrets(Text text, Ranges secrets) {
        this.text = text;
        this.secrets = secrets;
    }

    static void find(Text text, Ranges secrets) {
        ShellSecrets finder = new ShellSecrets(text, secrets);
        int position = 0;
        while (position < text.length()) {
            position = text.isNamePart(position) ? finder.afterName(position, text.nameEnd(position)) : position + 1;
        }
    }

    /** Whether the first line names a shell as the file's interpreter. */
    static boolean hasShebang(Text text) {
        if (!text.startsWith("#!", 0)) {
            return false;
        }
        int end = text.lineEnd(0);
        for (int start = 0; start < end; start = text.nameEnd(start) + 1) {
            if (Format.SHELLS.contains(text.decode(start, text.nameEnd(start)))) {
                return true;
            }
        }
        return false;
    }

    private int afterName(int start, int end) {
        int argument = text.skipBlanks(end);
        if (argument > end && (isInstruction("ENV", start, end) || isInstruction("setenv", start, end))) {
            return setting(argument);
        }
        if (text.at(end) == '=' && text.at(end + 1) != '=') {
            return isSecret(start, end) ? hideWord(end + 1) : end;
        }
        if (text.startsWith("${", start - 2) && text.at(end) == ':' && text.isAnyOf(end + 1, "-=")) {
            return isSecret(start, end) ? hide(end + 2, value -> text.findAny("}\n", value, text.length())) : end;
        }
        int colon = text.skip("\\\"'", end);
        if (text.at(colon) == ':' && text.isAnyOf(colon + 1, " \t\"'\\") && !text.startsWith("${", start - 2)) {
            return isSecret(start, end) ? hideField(text.skip(" \t\\", colon + 1), text.at(start - 1)) : end;
        }
        boolean flag = text.startsWith("--", start) && argument > end && text.at(argument) != '-';
        return flag && isSecret(start, end) ? hideWord(afterLineJoin(argument)) : end;
    }

    private boolean isInstruction(String name, int start, int end) {
        int before = start;
        while (text.isAnyOf(before - 1, " \t")) {
            before--;
        }
        return end - start == name.length()
                && text.decode(start, end).equalsIgnoreCase(name)
                && (text.at(before - 1) == '\n'
                        || text.startsWith("ONBUILD", before - "ONBUILD".length())
                        || text.at(before - 1) == '#');
    }

    /** In {@code ENV NAME value} the value is the rest of the line. */
    private int setting(int from) {
        int name = afterLineJoin(from);
        int nameEnd = text.nameEnd(name);
        int value = text.skipBlanks(nameEnd);
        boolean sets = value > nameEnd && isSecret(name, nameEnd);
        return sets ? hide(value, text::continuedLineEnd) : name;
    }

    private int afterLineJoin(int from) {
        return text.startsWith("\\\n", from) ? text.skipBlanks(from + 2) : from;
    }

    private boolean isSecret(int start, int end) {
        return names.isSecret(text.decode(Math.max(start, end - ConfigTree.MAX_NAME_BYTES), end));
    }

    /** The value of a header or a key ends with its own quotes, those around the whole, or the line. */
    private int hideField(int start, char beforeName) {
        if (text.isQuote(start)) {
            return opensQuote(start) ? hide(start + 1, value -> text.closingQuote(start)) : start;
        }
        boolean quoted = beforeName == '"' || beforeName == '\'';
        return hide(start, value -> text.closingQuote(quoted ? beforeName : '\n', value, true));
    }

    private int hideWord(int start) {
        if (text.isQuote(start) && !opensQuote(start)) {
            return start;
        }
        if (text.at(start) == '(') {
            return hide(start + 1, value -> text.findAny(")", value, text.length()));
        }
        return hide(start, this::wordEnd);
    }

    /** A word may join plain and quoted parts, and a quoted part may span lines. */
    private int wordEnd(int start) {
        int end = start;
        while (!text.isAnyOf(end, WORD_ENDS)) {
            if (text.isQuote(end) && (end == start || opensQuote(end))) {
                int close = text.closingQuote(text.at(end), end + 1, text.at(end) == '"');
                end = text.at(close) == '\n' ? text.valueEnd(end) : close + 1;
            } else {
                end += text.at(end) == '\\' ? 2 : 1;
            }
        }
        return Math.min(end, text.length());
    }

    /** A quote before white space closes a string, as in {@code grep "token=" file}. */
    private boolean opensQuote(int quote) {
        return !text.isWhitespace(quote + 1) || (text.at(quote + 1) == '\n' && text.valueEnd(quote) > quote + 1);
    }

    /** Hides the value that starts here, unless it is code, and says where to go on. */
    private int hide(int start, IntUnaryOperator endOf) {
        int from = text.at(start) == '"' ? start + 1 : start;
        if (text.startsWith("$(", from) || text.at(from) == '`') {
            return start;
        }
        int end = Math.max(start, endOf.applyAsInt(start));
        if (!isVariable(from, end)) {
            secrets.add(start, end);
        }
        return end;
    }

    private boolean isVariable(int start, int end) {
        return text.at(start) == '$' && text.skip("}\" \t", text.nameEnd(text.skip("{", start + 1))) >= end;
    }
}
