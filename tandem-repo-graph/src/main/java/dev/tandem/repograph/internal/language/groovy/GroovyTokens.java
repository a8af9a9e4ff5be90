package dev.tandem.repograph.internal.language.groovy;

import dev.tandem.repograph.internal.language.base.NameSet;
import dev.tandem.repograph.internal.syntax.Node;
import dev.tandem.repograph.internal.syntax.SyntaxTree;
import dev.tandem.repograph.internal.syntax.TreeBuilder;
import dev.tandem.repograph.internal.syntax.guard.Bytes;
import java.util.Set;

/**
 * Splits Groovy into tokens, nested by their brackets. That is enough to find declarations and chains of calls, and no
 * text is an error. A string holds the code between its <code>${</code> and <code>}</code>.
 */
public final class GroovyTokens {
    static final String WORD = "word";
    static final String NUMBER = "number";
    static final String STRING = "string";
    static final String SYMBOL = "symbol";
    static final String PARENTHESES = "()";
    static final String BRACKETS = "[]";
    static final String BRACES = "{}";

    /** Deeper brackets are plain symbols, so that the tree can be walked by recursion. */
    private static final int MAX_DEPTH = 100;

    private static final Set<String> PAIRS = NameSet.of("== -> ?. *. .. .& .@ ::");

    private final byte[] text;
    private final TreeBuilder tree;
    private int at;
    private int depth;

    /** Whether the last token ends a value, after which a slash divides and starts no string. */
    private boolean afterValue;

    private GroovyTokens(byte[] text) {
        this.text = text;
        tree = new TreeBuilder(text, "file");
    }

    public static SyntaxTree of(byte[] utf8) {
        GroovyTokens tokens = new GroovyTokens(utf8);
        while (tokens.at < utf8.length) {
            tokens.token();
        }
        return tokens.tree.build();
    }

    private void token() {
        int start = at;
        int c = Bytes.at(text, at);
        if (c <= ' ') {
            at++;
        } else if (startsWith("//") || startsWith("/*") || (at == 0 && startsWith("#!"))) {
            at = startsWith("/*") ? Bytes.after(text, at + 2, "*/") : Bytes.lineEnd(text, at);
            tree.comment(start, at);
        } else if (c == '"' || c == '\'') {
            string(Character.toString(c));
        } else if (startsWith("$/")) {
            leaf(STRING, Bytes.after(text, at + 2, "/$"));
        } else if (c == '/' && !afterValue) {
            leaf(STRING, Bytes.closingQuote(text, at) + 1);
        } else if (isWord(c)) {
            int end = at;
            while (isWord(Bytes.at(text, end))) {
                end++;
            }
            boolean keyword = startsWith("return ") || startsWith("case ");
            leaf(Character.isDigit(c) ? NUMBER : WORD, end);
            afterValue = !keyword;
        } else if ((c == '(' || c == '[' || c == '{') && depth < MAX_DEPTH) {
            group(c == '(' ? PARENTHESES : c == '[' ? BRACKETS : BRACES);
        } else {
            boolean pair = PAIRS.stream().anyMatch(this::startsWith);
            leaf(SYMBOL, at + (pair ? 2 : 1));
        }
    }

    private static boolean isWord(int c) {
        return Bytes.isWord(c) || c == '$';
    }

    private boolean startsWith(String ascii) {
        return Bytes.startsWith(text, at, ascii);
    }

    private void leaf(String type, int end) {
        tree.leaf(type, at, end);
        at = end;
        afterValue = !type.equals(SYMBOL);
    }

    /** A closing brace also ends any other bracket that was left open, so half-typed code loses only its own block. */
    private void group(String type) {
        tree.open(type, at++);
        depth++;
        afterValue = false;
        while (at < text.length && text[at] != type.charAt(1) && text[at] != '}') {
            token();
        }
        at += Bytes.at(text, at) == type.charAt(1) ? 1 : 0;
        depth--;
        afterValue = true;
        tree.close(at);
    }

    private void string(String quote) {
        String delimiter = startsWith(quote.repeat(3)) ? quote.repeat(3) : quote;
        tree.open(STRING, at);
        at += delimiter.length();
        while (at < text.length && !startsWith(delimiter) && (text[at] != '\n' || delimiter.length() > 1)) {
            if (quote.equals("\"") && startsWith("${") && depth < MAX_DEPTH) {
                at++;
                group(BRACES);
            } else {
                at += text[at] == '\\' ? 2 : 1;
            }
        }
        at += startsWith(delimiter) ? delimiter.length() : 0;
        afterValue = true;
        tree.close(at);
    }

    /** Whether the node is this word or symbol. */
    static boolean is(Node token, String text) {
        return (token.is(WORD) || token.is(SYMBOL))
                && token.endByte() - token.startByte() == text.length()
                && token.text().equals(text);
    }
}
