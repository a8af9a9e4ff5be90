package dev.tandem.repograph.internal.language.data;

/** Scans Java properties. */
final class PropertiesScanner {
    private PropertiesScanner() {}

    static void scan(ConfigTree tree) {
        Text text = tree.text();
        int position = 0;
        while (position < text.length()) {
            int start = text.skipBlanks(position);
            if (text.isAnyOf(start, "#!\n")) {
                position = text.lineEnd(start) + 1;
                continue;
            }
            int keyEnd = start;
            while (!text.isAnyOf(keyEnd, "=: \t\n")) {
                keyEnd += text.at(keyEnd) == '\\' && text.at(keyEnd + 1) != '\n' ? 2 : 1;
            }
            int separator = text.skipBlanks(keyEnd);
            int value = text.isAnyOf(separator, "=:") ? text.skipBlanks(separator + 1) : separator;
            int end = text.continuedLineEnd(start);
            tree.value(tree.key(tree.root(), start, keyEnd), value, end);
            position = end + 1;
        }
    }
}
