package dev.tandem.repograph.internal.language.data;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Where a config file's keys and values lie, whatever its format. Scanners fill it in source order. */
final class ConfigTree {
    /** Nothing longer is a name that a person chose, so only this much of a key is read. */
    static final int MAX_NAME_BYTES = 200;

    /** What a node stands for. */
    enum Role {
        KEY,
        /** A key in a comment or an XML attribute: it can name a secret, but is not listed. */
        UNLISTED_KEY,
        /** A document or an item of a list, which adds nothing to the path of the keys below it. */
        ITEM,
        /** A holder whose values are all secret. */
        SECRET_ITEM
    }

    /** @param parent the index of the enclosing node, which comes earlier; the root is its own parent */
    record Node(int parent, Role role, String name, int start, int end) {}

    record Value(int node, int start, int end) {}

    /** The value of {@code node} is written at {@code anchor}. */
    record Alias(int node, int anchor) {}

    private final Text text;
    private final List<Node> nodes = new ArrayList<>(List.of(new Node(0, Role.ITEM, "", 0, 0)));
    private final List<Value> values = new ArrayList<>();
    private final List<Alias> aliases = new ArrayList<>();
    private final Map<String, String> names = new HashMap<>();

    ConfigTree(Text text) {
        this.text = text;
    }

    int root() {
        return 0;
    }

    int key(int parent, int start, int end) {
        return add(parent, Role.KEY, start, end);
    }

    int item(int parent, int position) {
        return add(parent, Role.ITEM, position, position);
    }

    int add(int parent, Role role, int start, int end) {
        String name = text.decode(start, Math.min(end, start + MAX_NAME_BYTES));
        nodes.add(new Node(parent, role, names.computeIfAbsent(name, same -> same), start, end));
        return nodes.size() - 1;
    }

    void value(int node, int start, int end) {
        int trimmed = text.trimEnd(start, Math.min(end, text.length()));
        if (start < trimmed) {
            values.add(new Value(node, start, trimmed));
        }
    }

    void alias(int node, int anchor) {
        aliases.add(new Alias(node, anchor));
    }

    Text text() {
        return text;
    }

    List<Node> nodes() {
        return nodes;
    }

    List<Value> values() {
        return values;
    }

    List<Alias> aliases() {
        return aliases;
    }
}
