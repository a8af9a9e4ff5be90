package dev.tandem.repograph.internal.language.data;

/** Scans TOML. An array that is never closed ends at the next table or key. */
final class TomlScanner {
    private TomlScanner() {}

    static void scan(ConfigTree tree) {
        Text text = tree.text();
        int table = tree.root();
        int key = table;
        int position = 0;
        while (position < text.length()) {
            int start = text.skipBlanks(position);
            int end = text.lineEnd(start);
            if (text.at(start) == '[') {
                int name = text.skip("[ \t", start);
                table = tree.key(tree.root(), name, text.trimEnd(name, keyEnd(text, name)));
                key = table;
            } else if (start < end && text.at(start) != '#') {
                int separator = keyEnd(text, start);
                if (text.at(separator) == '=') {
                    key = tree.key(table, start, text.trimEnd(start, separator));
                    end = new FlowScanner(tree, FlowScanner.Dialect.TOML, key, text.length()).scan(separator + 1);
                } else {
                    IniScanner.lineWithoutSeparator(tree, table, key, start, end);
                }
            }
            position = end + 1;
        }
    }

    /** Whether the line is, from its first column, a table's header or a key. */
    static boolean startsEntry(Text text, int line) {
        int name = text.skip("[", line);
        return Character.isLetter(text.at(name)) && text.at(keyEnd(text, name)) == (name > line ? ']' : '=');
    }

    private static int keyEnd(Text text, int start) {
        int position = start;
        while (text.isNamePart(position) || text.isAnyOf(position, " \t\"'")) {
            if (text.isQuote(position)) {
                position = text.closingQuote(position);
                if (text.at(position) == '\n') {
                    break;
                }
            }
            position++;
        }
        return position;
    }
}
