package dev.tandem.repograph.internal.language.c;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.repograph.internal.language.systems.Lexer;
import dev.tandem.repograph.internal.syntax.guard.Bytes;
import java.util.Arrays;

/** The tokens of a file outside its directives, with each bracket's partner. Blanking one changes the text. */
final class Tokens {
    private static final int MAX_TEMPLATE_TOKENS = 200;

    private final byte[] text;
    private int[] starts = new int[256];
    private int[] ends = new int[256];
    private final int[] partners;
    private int size;

    Tokens(byte[] text) {
        this.text = text;
        int at = 0;
        while (at < text.length) {
            int end = Lexer.C.afterComment(text, at);
            if (text[at] == '#') {
                end = afterDirective(at);
            } else if (end == at && (text[at] & 0xFF) > ' ') {
                boolean pair = Bytes.startsWith(text, at, "::") || Bytes.startsWith(text, at, "->");
                end = pair ? at + 2 : Lexer.C.afterToken(text, at);
                add(at, end);
            }
            at = Math.max(end, at + 1);
        }
        partners = new int[size];
        pairBrackets();
    }

    private int afterDirective(int start) {
        int end = Bytes.lineEnd(text, start);
        while (end < text.length && text[end - 1] == '\\') {
            end = Bytes.lineEnd(text, end + 1);
        }
        return end;
    }

    private void add(int start, int end) {
        if (size == starts.length) {
            starts = Arrays.copyOf(starts, size * 2);
            ends = Arrays.copyOf(ends, size * 2);
        }
        starts[size] = start;
        ends[size++] = end;
    }

    private void pairBrackets() {
        int[] open = new int[size];
        int depth = 0;
        for (int i = 0; i < size; i++) {
            partners[i] = i;
            int sign = sign(i);
            if (sign == '(' || sign == '[' || sign == '{') {
                open[depth++] = i;
            } else if (sign == ')' || sign == ']' || sign == '}') {
                while (sign == '}' && depth > 0 && sign(open[depth - 1]) != '{') {
                    depth--;
                }
                if (depth > 0 && (sign == '}' || sign(open[depth - 1]) != '{')) {
                    partners[open[--depth]] = i;
                }
            }
        }
    }

    int size() {
        return size;
    }

    /** The token if it is one byte long, and else 0. */
    int sign(int index) {
        return index < size && ends[index] - starts[index] == 1 ? text[starts[index]] : 0;
    }

    String text(int index) {
        return index < size ? new String(text, starts[index], ends[index] - starts[index], UTF_8) : "";
    }

    boolean is(int index, String word) {
        return index < size
                && ends[index] - starts[index] == word.length()
                && Bytes.startsWith(text, starts[index], word);
    }

    boolean isMacro(int index) {
        return isName(index) && DeclarationHead.isMacro(text(index));
    }

    /** Blanks the items of a list that are macro calls, but for so many tokens at the start of each. */
    void blankMacroItems(int from, int to, int kept) {
        boolean itemStart = true;
        int at = from;
        while (at < to) {
            if (itemStart && sign(at + 1) == '(' && isMacro(at)) {
                int end = after(at + 1);
                blank(at + kept, kept == 0 && sign(end) == ',' ? end + 1 : end);
                at = end;
            } else {
                itemStart = sign(at) == ',';
                at = after(at);
            }
        }
    }

    boolean isName(int index) {
        int first = index < size ? text[starts[index]] & 0xFF : 0;
        return Bytes.isWord(first) && !Character.isDigit(first);
    }

    /** The index after the token, or after its partner if it opens a bracket. */
    int after(int index) {
        return (index < size ? partners[index] : index) + 1;
    }

    /** The index after the template arguments that start here; here if there are none. */
    int afterAngles(int index) {
        int depth = 0;
        int steps = 0;
        for (int i = index; sign(index) == '<' && steps++ < MAX_TEMPLATE_TOKENS && sign(i) != ';'; i = after(i)) {
            depth += sign(i) == '<' ? 1 : sign(i) == '>' ? -1 : 0;
            if (depth == 0) {
                return i + 1;
            }
        }
        return index;
    }

    void blank(int from, int to) {
        for (int i = from; i < Math.min(to, size); i++) {
            Bytes.blank(text, starts[i], ends[i]);
        }
    }

    /** Writes over the tokens' first line, and blanks the rest, if the ASCII text fits there. */
    boolean replace(int from, int to, String replacement) {
        int start = starts[from];
        for (int i = 0; i < replacement.length(); i++) {
            if (start + i >= ends[to - 1] || text[start + i] == '\n' || replacement.charAt(i) >= 0x80) {
                return false;
            }
        }
        Bytes.blank(text, start, ends[to - 1]);
        System.arraycopy(replacement.getBytes(UTF_8), 0, text, start, replacement.length());
        return true;
    }
}
