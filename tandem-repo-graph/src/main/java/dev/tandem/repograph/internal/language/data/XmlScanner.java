package dev.tandem.repograph.internal.language.data;

import dev.tandem.repograph.internal.language.data.ConfigTree.Role;
import java.util.ArrayList;
import java.util.List;

/** Scans XML. Elements are keys; attributes and commented-out elements are read only for their secrets. */
final class XmlScanner {
    /** In a property list, each {@code key} element of this one names the element after it. */
    static final String PLIST_DICTIONARY = "dict";

    /** How many unclosed elements an end tag may close. */
    private static final int MAX_UNCLOSED = 16;

    private static final String NAME_ENDS = " \t\n/<>=\"'";
    private static final String CDATA = "<![CDATA[";

    private final ConfigTree tree;
    private final Text text;
    private final Role role;
    private final int limit;
    private final int outer;
    private final SecretNames names;
    private final List<Integer> open = new ArrayList<>();
    private boolean afterSecretPlistKey;

    private XmlScanner(ConfigTree tree, SecretNames names, Role role, int outer, int limit) {
        this.tree = tree;
        this.text = tree.text();
        this.names = names;
        this.role = role;
        this.outer = outer;
        this.limit = limit;
    }

    static void scan(ConfigTree tree) {
        new XmlScanner(
                        tree,
                        new SecretNames(),
                        Role.KEY,
                        tree.root(),
                        tree.text().length())
                .scanFrom(0);
    }

    private void scanFrom(int from) {
        int position = from;
        while (position < limit) {
            position = text.at(position) == '<' ? markup(position) : content(position, position);
        }
    }

    private int current() {
        return open.isEmpty() ? outer : open.get(open.size() - 1);
    }

    private String nameOf(int node) {
        return tree.nodes().get(node).name();
    }

    private int content(int from, int searchFrom) {
        int end = text.findAny("<", searchFrom, limit);
        int start = Math.min(end, text.skip(" \t\n", from));
        tree.value(current(), start, end);
        if (start < end && nameOf(current()).equals("key") && end - start < ConfigTree.MAX_NAME_BYTES) {
            boolean inDictionary = nameOf(tree.nodes().get(current()).parent()).equals(PLIST_DICTIONARY);
            afterSecretPlistKey = inDictionary && names.isSecret(text.decode(start, end));
        }
        return end;
    }

    private int markup(int start) {
        if (role == Role.KEY && text.startsWith("<!--", start)) {
            int end = text.find("-->", start);
            new XmlScanner(tree, names, Role.UNLISTED_KEY, current(), end).scanFrom(start + "<!--".length());
            return end + "-->".length();
        }
        if (text.startsWith(CDATA, start)) {
            int end = start + CDATA.length();
            while (end < limit && !text.startsWith("]]>", end)) {
                end++;
            }
            tree.value(current(), start + CDATA.length(), end);
            return end + "]]>".length();
        }
        char next = text.at(start + 1);
        if (next == '/') {
            return endTag(start + 2);
        }
        if (text.startsWith("<!ENTITY", start)) {
            return entity(text.skip(" \t\n%", start + "<!ENTITY".length()));
        }
        if (next == '?' || next == '!') {
            return afterTag(start + 1);
        }
        return Character.isLetter(next) || next == '_' ? startTag(start + 1) : content(start, start + 1);
    }

    private int afterTag(int from) {
        int end = text.findAny("<>", from, limit);
        return text.at(end) == '>' ? end + 1 : end;
    }

    private int entity(int name) {
        int nameEnd = text.nameEnd(name);
        int end = afterTag(nameEnd);
        tree.value(tree.add(current(), Role.UNLISTED_KEY, name, nameEnd), text.skipBlanks(nameEnd), end - 1);
        return end;
    }

    private int endTag(int name) {
        int end = text.findAny(NAME_ENDS, name, limit);
        String closed = text.decode(Math.min(name, end), end);
        for (int i = open.size() - 1; i >= Math.max(0, open.size() - MAX_UNCLOSED); i--) {
            if (nameOf(open.get(i)).equalsIgnoreCase(closed)) {
                open.subList(i, open.size()).clear();
                break;
            }
        }
        return afterTag(end);
    }

    private int startTag(int name) {
        int position = text.findAny(NAME_ENDS, name, limit);
        int close = afterTag(position) - 1;
        if (text.at(close) != '>' && hasNoAttribute(position, close)) {
            return content(name - 1, name);
        }
        int parent = afterSecretPlistKey ? tree.add(current(), Role.SECRET_ITEM, name, name) : current();
        afterSecretPlistKey = false;
        int element = tree.add(parent, role, name, position);
        while (position < limit && !text.isAnyOf(position, "<>")) {
            position = text.isAnyOf(position, NAME_ENDS) ? position + 1 : attribute(element, position);
        }
        if (text.at(position - 1) != '/') {
            open.add(element);
        }
        return text.at(position) == '>' ? position + 1 : position;
    }

    /** A tag with no end and no attribute is an unescaped {@code <} in text, as passwords often have. */
    private boolean hasNoAttribute(int from, int to) {
        return text.findAny("=", from, to) == to;
    }

    private int attribute(int element, int name) {
        int nameEnd = text.findAny(NAME_ENDS, name, limit);
        int equals = text.skip(" \t\n", nameEnd);
        if (text.at(equals) != '=') {
            tree.value(element, name, nameEnd);
            return nameEnd;
        }
        int attribute = tree.add(element, Role.UNLISTED_KEY, name, nameEnd);
        int start = text.skip(" \t\n", equals + 1);
        if (!text.isQuote(start)) {
            int end = text.findAny(" \t\n<>", start, limit);
            tree.value(attribute, start, end);
            return end;
        }
        char quote = text.at(start);
        int end = start + 1;
        // A value may span lines, but a line that starts a tag shows that the closing quote is missing.
        while (end < limit && text.at(end) != quote && !(text.at(end) == '\n' && startsTag(end + 1))) {
            end++;
        }
        tree.value(attribute, start + 1, end);
        return end + 1;
    }

    private boolean startsTag(int line) {
        return text.at(text.skipBlanks(line)) == '<';
    }
}
