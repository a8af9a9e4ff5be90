package dev.tandem.repograph.internal.language.data;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** Scans YAML by its indentation alone, so that an error or a template directive spoils no other line. */
final class YamlScanner {
    private static final int NO_KEY = -1;

    private record Level(int column, int node, boolean item) {}

    private final ConfigTree tree;
    private final Text text;
    private final Deque<Level> levels = new ArrayDeque<>();
    private final Map<String, Integer> anchors = new HashMap<>();

    YamlScanner(ConfigTree tree) {
        this.tree = tree;
        this.text = tree.text();
    }

    void scan() {
        startDocument(0);
        int line = 0;
        while (line < text.length()) {
            line = scanLine(line) + 1;
        }
    }

    private void startDocument(int position) {
        levels.clear();
        levels.push(new Level(-1, tree.item(tree.root(), position), true));
    }

    private boolean isDocumentMark(int line) {
        return (text.startsWith("---", line) || text.startsWith("...", line)) && text.isWhitespace(line + 3);
    }

    /** Scans a line and those that continue its value, and returns the end of the last. */
    private int scanLine(int line) {
        if (isDocumentMark(line)) {
            startDocument(line);
            return scanValue(text.skipBlanks(line + 3));
        }
        int position = text.skipBlanks(line);
        while (text.isIndicator(position, '-')) {
            int column = position - line;
            // A list may stand at the same column as its key.
            while (top().column() > column || (top().column() == column && top().item())) {
                levels.pop();
            }
            levels.push(new Level(column, tree.item(top().node(), position), true));
            position = text.skipBlanks(position + 1);
        }
        if (text.isIndicator(position, '?')) {
            int start = text.skipBlanks(position + 1);
            int end = text.lineEnd(start);
            pushKey(position - line, start, text.trimEnd(start, end));
            return end;
        }
        if (text.isIndicator(position, ':')) {
            return scanValue(text.skipBlanks(position + 1));
        }
        int start = skipProperties(position);
        int colon = colonAfterKey(start);
        if (colon == NO_KEY) {
            return scanValue(position);
        }
        int end = text.trimEnd(start, colon);
        int quote = text.isQuote(start) ? 1 : 0;
        pushKey(position - line, start + quote, end - quote);
        return scanValue(text.skipBlanks(colon + 1));
    }

    private Level top() {
        return levels.getFirst();
    }

    private void pushKey(int column, int start, int end) {
        while (top().column() >= column) {
            levels.pop();
        }
        int parent = top().node();
        boolean merge = text.startsWith("<<", start);
        levels.push(new Level(column, merge ? tree.item(parent, start) : tree.key(parent, start, end), false));
    }

    private int colonAfterKey(int start) {
        if (text.isQuote(start)) {
            int close = closingQuote(text.at(start), start + 1);
            int colon = text.skipBlanks(close + 1);
            return text.isQuote(close) && text.at(colon) == ':' ? colon : NO_KEY;
        }
        if (text.isAnyOf(start, "#[{|>%") && !text.startsWith("{{", start)) {
            return NO_KEY;
        }
        for (int i = start; text.at(i) != '\n' && !text.startsWith(" #", i); i++) {
            if (text.isIndicator(i, ':')) {
                return i;
            }
        }
        return NO_KEY;
    }

    private int closingQuote(char quote, int from) {
        int close = text.closingQuote(quote, from, quote == '"');
        while (quote == '\'' && text.startsWith("''", close)) {
            close = text.closingQuote(quote, close + 2, false);
        }
        return close;
    }

    /** Skips anchors and tags. */
    private int skipProperties(int from) {
        int position = from;
        while (text.isAnyOf(position, "&!")) {
            position = text.skipBlanks(text.findAny(" \t\n", position, text.length()));
        }
        return position;
    }

    private int scanValue(int from) {
        int node = top().node();
        int start = skipProperties(from);
        int lineEnd = text.lineEnd(start);
        noteAnchors(node, from, start, lineEnd);
        char first = text.at(start);
        if (first == '\n' || first == '#') {
            // Alone on a line, "!pass" is more often a password that lacks its quotes than a tag.
            tree.value(node, from, text.at(from) == '!' ? start : from);
            return lineEnd;
        }
        if (first == '|' || first == '>') {
            int end = indentedEnd(lineEnd, "");
            tree.value(node, text.skip(" \t\n", text.skip("|>+-", start)), end);
            return end;
        }
        if (text.isQuote(start)) {
            return scanQuoted(node, start);
        }
        if (first == '[' || (first == '{' && !text.isAnyOf(start + 1, "{%"))) {
            return new FlowScanner(tree, FlowScanner.Dialect.YAML, node, indentedEnd(lineEnd, "]}\"'#")).scan(start);
        }
        int end = start;
        while (end < lineEnd && !text.startsWith(" #", end)) {
            end++;
        }
        tree.value(node, start, end);
        return lineEnd;
    }

    private void noteAnchors(int node, int properties, int value, int lineEnd) {
        int anchor = text.findAny("&", properties, value);
        if (anchor < value) {
            anchors.put(text.decode(anchor + 1, text.nameEnd(anchor + 1)), node);
        }
        if (value < lineEnd && text.at(value) == '*') {
            Integer target = anchors.get(text.decode(value + 1, text.nameEnd(value + 1)));
            if (target != null) {
                tree.alias(node, target);
            }
        }
    }

    /** A quote that is never closed ends before the next key that is not indented under it. */
    private int scanQuoted(int node, int open) {
        char quote = text.at(open);
        int close = closingQuote(quote, open + 1);
        while (text.at(close) != quote && close < text.length()) {
            int content = text.skipBlanks(close + 1);
            if (content - (close + 1) <= top().column() && colonAfterKey(content) != NO_KEY) {
                break;
            }
            close = closingQuote(quote, content);
        }
        int lineEnd = text.lineEnd(close);
        boolean clean = text.at(close) != quote || text.isAnyOf(text.skipBlanks(close + 1), "#\n");
        tree.value(node, open + 1, clean ? close : lineEnd);
        return lineEnd;
    }

    /** The end of the lines that are blank, indented under the current key, or begin with one of the characters. */
    private int indentedEnd(int lineEnd, String starts) {
        int end = lineEnd;
        while (end < text.length() && !isDocumentMark(end + 1)) {
            int content = text.skipBlanks(end + 1);
            boolean indented = content - (end + 1) > top().column();
            boolean continues = text.isAnyOf(content, starts) && colonAfterKey(content) == NO_KEY;
            if (!indented && !continues && text.at(content) != '\n') {
                break;
            }
            end = text.lineEnd(content);
        }
        return end;
    }
}
