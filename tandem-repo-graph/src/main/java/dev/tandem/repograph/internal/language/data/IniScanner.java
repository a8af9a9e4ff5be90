package dev.tandem.repograph.internal.language.data;

import dev.tandem.repograph.internal.language.data.ConfigTree.Role;

/** Scans INI files and their many relatives, such as {@code .npmrc}, {@code .gitconfig} and {@code redis.conf}. */
final class IniScanner {
    private IniScanner() {}

    static void scan(ConfigTree tree) {
        Text text = tree.text();
        int section = tree.root();
        int key = section;
        int keyColumn = Integer.MAX_VALUE;
        int line = 0;
        while (line < text.length()) {
            int start = text.skipBlanks(line);
            int end = text.lineEnd(start);
            int separator = separator(text, start, end);
            if (start == end || text.isAnyOf(start, "#;")) {
                line = end + 1;
                continue;
            }
            if (start - line > keyColumn) {
                tree.value(key, start, end);
            } else if (text.at(start) == '[') {
                int name = text.skipBlanks(start + 1);
                section = tree.key(tree.root(), name, text.trimEnd(name, text.findAny("]", name, end)));
                key = section;
                keyColumn = Integer.MAX_VALUE;
            } else if (separator < end) {
                key = tree.key(section, start, text.trimEnd(start, separator));
                keyColumn = start - line;
                int value = text.skipBlanks(separator + 1);
                end = text.valueEnd(value);
                tree.value(key, value, end);
            } else {
                lineWithoutSeparator(tree, section, key, start, end);
            }
            line = end + 1;
        }
    }

    /** Such a line is the rest of the last key's value, or a setting of the form {@code name value}. */
    static void lineWithoutSeparator(ConfigTree tree, int section, int lastKey, int start, int end) {
        Text text = tree.text();
        int nameEnd = text.nameEnd(start);
        int value = text.skip(": \t", nameEnd);
        if (nameEnd > start && value > nameEnd && value < end) {
            tree.value(tree.add(section, Role.UNLISTED_KEY, start, nameEnd), value, end);
        } else {
            tree.value(lastKey, start, end);
        }
    }

    /** The keys of {@code .npmrc} that name a registry or a scope hold colons. */
    private static int separator(Text text, int start, int end) {
        return text.findAny(text.isAnyOf(start, "/@") ? "=" : "=:", start, end);
    }
}
