package dev.tandem.repograph.internal.language.rust;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.repograph.internal.language.base.NameSet;
import dev.tandem.repograph.internal.syntax.guard.Bytes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;

/**
 * Blanks the macro calls that only wrap items, such as {@code cfg_net! { pub mod tcp; }}, so that the grammar reads the
 * items in them. It would otherwise keep them as a list of tokens.
 */
public final class ItemMacros {
    private static final Set<String> ITEM_STARTS = NameSet.of("""
            pub fn mod use struct enum impl trait const static type unsafe async extern macro_rules
            """);
    private static final Set<String> ITEM_HOLDERS = Set.of("mod", "impl", "trait", "extern");

    private enum Block {
        /** A module, trait or impl. */
        ITEMS,
        /** A macro call whose brackets are blanked. */
        UNWRAPPED,
        /** The body of a {@code cfg_if!}, whose branches hold the items. */
        BRANCHES
    }

    private final byte[] text;
    private final Deque<Block> open = new ArrayDeque<>();

    private ItemMacros(byte[] text) {
        this.text = text;
    }

    public static byte[] unwrap(byte[] utf8) {
        ItemMacros macros = new ItemMacros(utf8.clone());
        int at = macros.skipTrivia(0);
        while (at < utf8.length) {
            at = macros.skipTrivia(macros.item(at));
        }
        return macros.text;
    }

    /** Reads an item, or as far as the start of the items in it. */
    private int item(int from) {
        int start = afterAttributes(from);
        int first = Bytes.at(text, start);
        if (first == '}' || first == ')') {
            Block closed = open.poll();
            if (closed != null && closed != Block.ITEMS) {
                text[start] = ' ';
            }
            return start + 1;
        }
        int bracket = macroBracket(start);
        if (bracket >= 0) {
            return macro(start, bracket);
        }
        boolean holdsItems = false;
        boolean function = false;
        int at = start;
        while (at < text.length && text[at] != ';' && text[at] != '{' && text[at] != '}') {
            String word = word(at);
            holdsItems |= ITEM_HOLDERS.contains(word);
            function |= word.equals("fn");
            at = skipTrivia(afterTokenTree(at));
        }
        if (Bytes.at(text, at) != '{') {
            return Bytes.at(text, at) == '}' ? at : at + 1;
        }
        if (open.peek() == Block.BRANCHES) {
            Bytes.blank(text, start, at + 1);
            open.push(Block.UNWRAPPED);
        } else if (holdsItems && !function) {
            open.push(Block.ITEMS);
        } else {
            return afterTokenTree(at);
        }
        return at + 1;
    }

    private int macro(int start, int bracket) {
        int content = afterAttributes(skipTrivia(bracket + 1));
        String word = word(content);
        if (word.equals("if") && Bytes.at(text, skipTrivia(content + 2)) == '#') {
            open.push(Block.BRANCHES);
        } else if (startsItem(content) || (macroBracket(content) >= 0 && text[bracket] == '{')) {
            open.push(Block.UNWRAPPED);
        } else {
            return afterTokenTree(bracket);
        }
        Bytes.blank(text, start, bracket + 1);
        return bracket + 1;
    }

    /** A keyword that more words follow, unlike the one in {@code keywords!(fn, mod)}. */
    private boolean startsItem(int at) {
        int next = Bytes.at(text, skipTrivia(Bytes.wordEnd(text, at)));
        return ITEM_STARTS.contains(word(at)) && (Bytes.isWord(next) || "(<!\"{".indexOf(next) >= 0);
    }

    /** The brace or parenthesis of the macro call that starts here, or -1. */
    private int macroBracket(int start) {
        int at = start;
        while (Bytes.isWord(Bytes.at(text, at)) || Bytes.at(text, at) == ':') {
            at++;
        }
        if (at == start || Bytes.at(text, at) != '!') {
            return -1;
        }
        int bracket = skipTrivia(at + 1);
        return Bytes.at(text, bracket) == '{' || Bytes.at(text, bracket) == '(' ? bracket : -1;
    }

    private String word(int at) {
        return at < text.length ? new String(text, at, Bytes.wordEnd(text, at) - at, UTF_8) : "";
    }

    private int afterAttributes(int from) {
        int at = from;
        while (Bytes.startsWith(text, at, "#[") || Bytes.startsWith(text, at, "#![")) {
            at = skipTrivia(afterTokenTree(text[at + 1] == '!' ? at + 2 : at + 1));
        }
        return at;
    }

    /** After one token, or after the bracket that closes this one. */
    private int afterTokenTree(int start) {
        int depth = 0;
        int at = start;
        do {
            at = skipTrivia(at);
            switch (Bytes.at(text, at)) {
                case '(', '[', '{' -> depth++;
                case ')', ']', '}' -> depth--;
                default -> {}
            }
            at = afterToken(at);
        } while (depth > 0 && at < text.length);
        return at;
    }

    private int afterToken(int start) {
        int first = Bytes.at(text, start);
        if (first == '"') {
            return afterQuoted(start);
        }
        if (first == '\'') {
            int end = Math.max(start + 2, Bytes.wordEnd(text, start + 1));
            boolean character = Bytes.at(text, start + 1) == '\\' || Bytes.at(text, end) == '\'';
            return character ? afterQuoted(start) : start + 1;
        }
        int end = Bytes.wordEnd(text, start);
        if (end == start) {
            return start + 1;
        }
        return text[end - 1] == 'r' && end - start <= 2 ? afterRawString(end) : end;
    }

    private int afterQuoted(int start) {
        int at = start + 1;
        while (at < text.length && text[at] != text[start]) {
            at += text[at] == '\\' ? 2 : 1;
        }
        return at + 1;
    }

    private int afterRawString(int hashes) {
        int quote = hashes;
        while (Bytes.at(text, quote) == '#') {
            quote++;
        }
        if (Bytes.at(text, quote) != '"') {
            return hashes;
        }
        return Bytes.after(text, quote + 1, "\"" + "#".repeat(quote - hashes));
    }

    /** Skips white space and comments, which may be nested. */
    private int skipTrivia(int from) {
        int at = from;
        int comments = 0;
        while (at < text.length) {
            int c = text[at] & 0xFF;
            if (c == '/' && Bytes.at(text, at + 1) == '*') {
                comments++;
                at += 2;
            } else if (comments > 0 && c == '*' && Bytes.at(text, at + 1) == '/') {
                comments--;
                at += 2;
            } else if (comments > 0 || c <= ' ') {
                at++;
            } else if (c == '/' && Bytes.at(text, at + 1) == '/') {
                at = Bytes.lineEnd(text, at);
            } else {
                break;
            }
        }
        return at;
    }
}
