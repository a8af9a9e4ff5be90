package dev.tandem.repograph.internal.language.systems;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.repograph.internal.syntax.guard.Bytes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Blanks the preprocessor's lines that a grammar can trip over.
 *
 * <p>No condition is evaluated but {@code #if 0}. Where the branches of an {@code #if} each hold whole declarations or
 * statements, all stay; where they split one, only the first does. Only {@code #include} and {@code #define} are left,
 * and only where a declaration could stand.
 */
public final class Directives {
    private static final int MAX_NESTING = 64;
    private static final Pattern NEVER = Pattern.compile("\\s*(0|false)\\s*");

    private final byte[] text;
    private final Lexer lexer;
    private final Deque<Conditional> open = new ArrayDeque<>();
    private int depth;

    /** The first byte of the last token. */
    private int last = ';';

    private record Branch(int start, int end, boolean dead, int depth, int last) {}

    private static final class Conditional {
        final int depth;
        final int last;
        final List<Branch> branches = new ArrayList<>();
        int branchStart;
        boolean dead;

        Conditional(int depth, int last) {
            this.depth = depth;
            this.last = last;
        }
    }

    private Directives(byte[] text, Lexer lexer) {
        this.text = text;
        this.lexer = lexer;
    }

    public static byte[] flatten(byte[] utf8, Lexer lexer) {
        Directives directives = new Directives(utf8.clone(), lexer);
        directives.read();

        return directives.text;
    }

    private void read() {
        boolean lineStart = true;
        int at = 0;
        while (at < text.length) {
            int c = text[at] & 0xFF;
            if (c <= ' ') {
                lineStart |= c == '\n';
                at++;
                continue;
            }
            int afterComment = lexer.afterComment(text, at);
            if (afterComment > at) {
                at = afterComment;
            } else if (c == '#' && lineStart) {
                at = directive(at);
            } else {
                depth += c == '(' || c == '{' ? 1 : c == ')' || c == '}' ? -1 : 0;
                last = c;
                lineStart = false;
                at = lexer.afterToken(text, at);
            }
        }
    }

    private int directive(int start) {
        int nameStart = Bytes.skipBlanks(text, start + 1);
        int nameEnd = Bytes.wordEnd(text, nameStart);
        String name = new String(text, nameStart, nameEnd - nameStart, UTF_8);
        int end = lexer == Lexer.C ? withoutComments(nameEnd, name.equals("define")) : Bytes.lineEnd(text, nameEnd);
        switch (name) {
            case "if", "ifdef", "ifndef" -> {
                open.push(new Conditional(depth, last));
                startBranch(nameEnd, end);
            }
            case "elif", "elifdef", "elifndef", "else" -> {
                endBranch(start);
                startBranch(nameEnd, end);
            }
            case "endif" -> {
                endBranch(start);
                close();
            }
            default -> {}
        }
        boolean wanted = lexer == Lexer.C && (name.equals("include") || name.equals("define"));
        if (!wanted || ";{}:".indexOf(last) < 0) {
            Bytes.blank(text, start, end);
        } else {
            dropTrailingBlanks(start, end);
        }
        return end;
    }

    /** Moves the directive right, since the grammar takes the line after a blank value for the macro's value. */
    private void dropTrailingBlanks(int start, int end) {
        int contentEnd = end;
        while (text[contentEnd - 1] == ' ' || text[contentEnd - 1] == '\t') {
            contentEnd--;
        }
        if (Bytes.lineEnd(text, start) == end) {
            System.arraycopy(text, start, text, start + end - contentEnd, contentEnd - start);
            Bytes.blank(text, start, start + end - contentEnd);
        }
    }

    /** The end of the directive. The grammar would end a macro's value at a comment, or at a slash in a string. */
    private int withoutComments(int from, boolean macro) {
        int cut = -1;
        int at = from;
        while (at < text.length && text[at] != '\n') {
            int end = lexer.afterComment(text, at);
            if (end > at) {
                boolean continued = text[end - 1] == '\\';
                for (int i = at; i < end && cut < 0; i++) {
                    cut = text[i] == '\n' ? at : cut;
                }
                end -= continued ? 1 : 0;
                Bytes.blank(text, at, end);
            } else if (text[at] == '\\' && Bytes.at(text, Bytes.skipBlanks(text, at + 1)) == '\n') {
                end = Bytes.skipBlanks(text, at + 1) + 1;
                text[at] = ' ';
                text[end - 2] = '\\';
            } else {
                end = lexer.afterToken(text, at);
                for (int i = at; macro && i < end; i++) {
                    text[i] = text[i] == '/' ? (byte) '%' : text[i];
                }
            }
            at = end;
        }
        if (cut >= 0) {
            Bytes.blank(text, cut, at);
        }
        return at;
    }

    private void startBranch(int condition, int end) {
        Conditional conditional = open.peek();
        if (conditional != null) {
            conditional.branchStart = end;
            conditional.dead = NEVER.matcher(new String(text, condition, end - condition, UTF_8))
                    .matches();
        }
    }

    private void endBranch(int end) {
        Conditional conditional = open.peek();
        if (conditional != null) {
            conditional.branches.add(new Branch(conditional.branchStart, end, conditional.dead, depth, last));
            depth = conditional.depth;
            last = conditional.last;
        }
    }

    private void close() {
        Conditional conditional = open.poll();
        if (conditional == null) {
            return;
        }
        boolean whole = conditional.branches.stream()
                .allMatch(branch ->
                        branch.dead() || (branch.depth() == conditional.depth && isWhole(branch, conditional)));
        boolean taken = false;
        for (Branch branch : conditional.branches) {
            if (!branch.dead() && (whole || !taken)) {
                taken = true;
                depth = branch.depth();
                last = branch.last();
            } else if (open.size() < MAX_NESTING) {
                Bytes.blank(text, branch.start(), branch.end());
            }
        }
    }

    private static boolean isWhole(Branch branch, Conditional conditional) {
        return switch (branch.last()) {
            case ';', '}' -> ";{}:,]".indexOf(conditional.last) >= 0;
            case ',', ']', '{', ':' -> ";{},:]".indexOf(conditional.last) >= 0;
            default -> false;
        };
    }
}
