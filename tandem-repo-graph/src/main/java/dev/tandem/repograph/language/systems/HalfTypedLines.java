package dev.tandem.repograph.language.systems;

import dev.tandem.repograph.syntax.guard.Bytes;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;

/** Blanks each line that leaves a parenthesis open until its block ends. The grammar would read on past that block. */
final class HalfTypedLines {
    private HalfTypedLines() {}

    /** An open bracket, and the start of its line. */
    private record Open(int offset, int line) {}

    static void blank(byte[] text, Lexer lexer) {
        Deque<Open> open = new ArrayDeque<>();
        BitSet broken = new BitSet();
        BitSet withBraces = new BitSet();
        int line = 0;
        int at = 0;
        while (at < text.length) {
            byte sign = text[at];
            Open last = open.peek();
            if (sign == '(' || sign == '{') {
                open.push(new Open(at, line));
            } else if (sign == ')' && last != null && text[last.offset()] == '(') {
                open.pop();
            } else if (sign == '}') {
                for (last = open.poll(); last != null && text[last.offset()] == '('; last = open.poll()) {
                    broken.set(last.line());
                }
            }
            if (sign == '{' || sign == '}') {
                withBraces.set(line);
            }
            int afterComment = lexer.afterComment(text, at);
            at = afterComment > at ? afterComment : (sign & 0xFF) <= ' ' ? at + 1 : lexer.afterToken(text, at);
            line = sign == '\n' ? at : line;
        }
        broken.andNot(withBraces);
        broken.stream().forEach(start -> Bytes.blank(text, start, Bytes.lineEnd(text, start)));
    }
}
