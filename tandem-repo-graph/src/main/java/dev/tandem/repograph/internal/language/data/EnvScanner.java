package dev.tandem.repograph.internal.language.data;

import dev.tandem.repograph.internal.language.data.ConfigTree.Role;

/** Scans {@code .env} files, where everything is secret but the keys and the comments that set nothing. */
final class EnvScanner {
    private EnvScanner() {}

    static void scan(ConfigTree tree) {
        Text text = tree.text();
        int secret = tree.add(tree.root(), Role.SECRET_ITEM, 0, 0);
        int line = 0;
        while (line < text.length()) {
            int start = text.skipBlanks(line);
            line = 1 + (text.at(start) == '#' ? comment(tree, secret, start) : entry(tree, secret, start));
        }
    }

    private static int comment(ConfigTree tree, int secret, int start) {
        Text text = tree.text();
        int end = text.lineEnd(start);
        int equals = text.findAny("=", start, end);
        if (equals < end && text.isNamePart(text.trimEnd(start, equals) - 1)) {
            end = text.valueEnd(text.skipBlanks(equals + 1));
            tree.value(secret, equals + 1, end);
        }
        return end;
    }

    private static int entry(ConfigTree tree, int secret, int start) {
        Text text = tree.text();
        int name = text.startsWith("export ", start) ? text.skipBlanks(start + "export ".length()) : start;
        int nameEnd = text.nameEnd(name);
        int separator = text.skipBlanks(nameEnd);
        boolean assigns = text.at(separator) == '=' || text.isIndicator(separator, ':');
        if (nameEnd == name || !assigns || isBase64Tail(text, name, separator)) {
            int end = text.lineEnd(start);
            tree.value(secret, start, end);
            return end;
        }
        int value = text.skipBlanks(separator + 1);
        int end = text.valueEnd(value);
        tree.value(tree.key(secret, name, nameEnd), value, end);
        return end;
    }

    /** The last line of an unquoted, wrapped key ends in padding, and so looks like a name with no value. */
    private static boolean isBase64Tail(Text text, int name, int separator) {
        if (text.at(text.skip("=", separator)) != '\n') {
            return false;
        }
        boolean lowerCase = false;
        boolean other = false;
        for (int i = name; i < separator; i++) {
            lowerCase |= Character.isLowerCase(text.at(i));
            other |= !Character.isLowerCase(text.at(i));
        }
        boolean padded = (text.skip("=", separator) - name) % 4 == 0;
        return padded && lowerCase && other && text.findAny("_.-", name, separator) == separator;
    }
}
