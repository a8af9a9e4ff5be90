package dev.tandem.repograph.internal.language.data;

import java.util.ArrayDeque;
import java.util.Deque;

/** Scans values nested in braces and brackets: all of JSON, and the inline parts of YAML and TOML. */
final class FlowScanner {
    /** What differs between the formats. */
    enum Dialect {
        JSON(':', ",:{}[]\"\n \t"),
        YAML(':', ",{}[]\n"),
        TOML('=', ",={}[]#\n");

        private final char separator;
        private final String wordEnds;

        Dialect(char separator, String wordEnds) {
            this.separator = separator;
            this.wordEnds = wordEnds;
        }
    }

    /** An open map or list. A stray word belongs to its latest key, so a broken secret stays under its name. */
    private record Frame(int node, boolean map, int outerKey) {}

    private final ConfigTree tree;
    private final Text text;
    private final Dialect dialect;
    private final int limit;
    private final Deque<Frame> open = new ArrayDeque<>();
    private final int owner;
    private int key;
    private boolean expectsKey;

    FlowScanner(ConfigTree tree, Dialect dialect, int owner, int limit) {
        this.tree = tree;
        this.text = tree.text();
        this.dialect = dialect;
        this.limit = limit;
        this.owner = owner;
        this.key = owner;
    }

    /** Scans up to the limit, or for TOML to the end of the value, and says where it stopped. */
    int scan(int from) {
        int position = from;
        while (position < limit) {
            char c = text.at(position);
            if (c == '\n'
                    && dialect == Dialect.TOML
                    && (open.isEmpty() || TomlScanner.startsEntry(text, position + 1))) {
                return position;
            }
            if (c <= ' ' || c == dialect.separator) {
                position++;
            } else if (c == '{' || c == '[') {
                enter(c == '{', position++);
            } else if (c == '}' || c == ']') {
                leave(c == '}');
                position++;
            } else if (c == ',') {
                expectsKey = inMap();
                position++;
            } else if (c == '#' || (dialect == Dialect.JSON && text.startsWith("//", position))) {
                position = text.lineEnd(position);
            } else if (dialect == Dialect.JSON && text.startsWith("/*", position)) {
                position = text.find("*/", position + 2) + 2;
            } else {
                position = token(position);
            }
        }
        return limit;
    }

    private boolean inMap() {
        return !open.isEmpty() && open.peek().map();
    }

    private int container() {
        return open.isEmpty() ? owner : open.peek().node();
    }

    private void enter(boolean map, int position) {
        int outerKey = key;
        key = map && !inMap() ? tree.item(key, position) : key;
        open.push(new Frame(key, map, outerKey));
        expectsKey = map;
    }

    private void leave(boolean map) {
        while (map && !open.isEmpty() && !inMap()) {
            key = open.pop().outerKey();
        }
        if (!open.isEmpty()) {
            key = open.pop().outerKey();
        }
        expectsKey = false;
    }

    private int token(int start) {
        if (!text.isQuote(start)) {
            int end = wordEnd(start);
            accept(start, text.trimEnd(start, end), end, false);
            return end;
        }
        String triple = text.at(start) == '"' ? "\"\"\"" : "'''";
        if (dialect == Dialect.TOML && text.startsWith(triple, start)) {
            int close = closingTriple(triple, start + triple.length());
            tree.value(key, start + triple.length(), close);
            return text.skip(triple, close);
        }
        char quote = text.at(start);
        int close = text.closingQuote(quote, start + 1, quote == '"' || dialect == Dialect.JSON);
        int next = text.at(close) == quote ? close + 1 : close;
        accept(start + 1, close, next, true);
        return next;
    }

    /** Where a TOML string of several lines ends; failing that, the end of the text. */
    private int closingTriple(String triple, int from) {
        int position = from;
        while (position < text.length() && !text.startsWith(triple, position)) {
            position += triple.charAt(0) == '"' && text.at(position) == '\\' ? 2 : 1;
        }
        return Math.min(position, text.length());
    }

    private int wordEnd(int start) {
        int end = start + 1;
        while (end < limit && !text.isAnyOf(end, dialect.wordEnds)) {
            if (dialect == Dialect.YAML && (text.startsWith(" #", end) || text.isIndicator(end, ':'))) {
                break;
            }
            end++;
        }
        return end;
    }

    private void accept(int start, int end, int next, boolean quoted) {
        int following = text.skip(dialect == Dialect.JSON ? " \t\n" : " \t", next);
        boolean separated = text.at(following) == dialect.separator;
        boolean lacksOnlySeparator =
                quoted && (expectsKey ? !text.isAnyOf(following, ",}]\n") : inMap() && text.isAnyOf(following, "{["));
        // A bare word before a colon is a key only where one is due; elsewhere it is part of a broken string.
        boolean mayBeKey = quoted || expectsKey || (dialect != Dialect.TOML && startsLine(start));
        if ((separated && mayBeKey) || lacksOnlySeparator) {
            key = tree.key(container(), start, end);
        } else {
            tree.value(key, start, end);
        }
        expectsKey = false;
    }

    private boolean startsLine(int position) {
        int start = position;
        while (text.isAnyOf(start - 1, " \t")) {
            start--;
        }
        return text.at(start - 1) == '\n';
    }
}
