package dev.tandem.repograph.internal.language.data;

import dev.tandem.repograph.internal.language.base.NameSet;
import dev.tandem.repograph.internal.language.data.ConfigTree.Alias;
import dev.tandem.repograph.internal.language.data.ConfigTree.Node;
import dev.tandem.repograph.internal.language.data.ConfigTree.Role;
import dev.tandem.repograph.internal.language.data.ConfigTree.Value;
import dev.tandem.repograph.internal.language.data.SecretNames.Reach;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Finds the values that a config file's structure marks as secret. */
final class ConfigSecrets {
    /** The fields of a pair such as {@code {name: DB_PASSWORD, value: x}}, in lower case. */
    private static final Set<String> NAME_FIELDS = NameSet.of("""
            name key id kind parameterkey param-name env-entry-name option_name android:name
            """);

    private static final Set<String> VALUE_FIELDS = NameSet.of("""
            value values val default defaultvalue data stringdata parametervalue param-value env-entry-value
            android:value
            """);

    private final ConfigTree tree;
    private final List<Node> nodes;
    private final SecretNames names = new SecretNames();

    /** Nodes whose name field names a secret. */
    private final BitSet secretPairs = new BitSet();

    private final BitSet hasValue = new BitSet();
    private final BitSet secretBelow = new BitSet();
    private final BitSet secretValue = new BitSet();

    private ConfigSecrets(ConfigTree tree) {
        this.tree = tree;
        this.nodes = tree.nodes();
    }

    static void find(ConfigTree tree, Ranges secrets) {
        ConfigSecrets finder = new ConfigSecrets(tree);
        finder.findPairs();
        finder.markNodes();
        if (finder.markAnchors()) {
            finder.markNodes();
        }
        boolean afterSecretFlag = false;
        for (Value value : tree.values()) {
            boolean flag = tree.text().startsWith("--", value.start());
            if (finder.secretValue.get(value.node()) || (afterSecretFlag && !flag)) {
                secrets.add(value.start(), value.end());
            }
            afterSecretFlag = flag && finder.namesSecret(value);
        }
    }

    private void findPairs() {
        for (Value value : tree.values()) {
            Node node = nodes.get(value.node());
            hasValue.set(value.node());
            if (isOneOf(NAME_FIELDS, node) && namesSecret(value)) {
                secretPairs.set(node.parent());
            }
        }
        for (Node node : nodes) {
            if (isOneOf(VALUE_FIELDS, node)) {
                hasValue.set(node.parent());
            }
        }
    }

    private boolean namesSecret(Value value) {
        return value.end() - value.start() < ConfigTree.MAX_NAME_BYTES
                && tree.text().findAny("=\n", value.start(), value.end()) == value.end()
                && names.isSecret(tree.text().decode(value.start(), value.end()));
    }

    private void markNodes() {
        for (int i = 1; i < nodes.size(); i++) {
            Node node = nodes.get(i);
            int parent = node.parent();
            Reach reach = names.reach(node.name());
            if (reach == Reach.EVERYTHING_BELOW
                    || node.role() == Role.SECRET_ITEM
                    || secretBelow.get(parent)
                    || (secretPairs.get(parent) && isOneOf(VALUE_FIELDS, node))) {
                secretBelow.set(i);
            }
            if (secretBelow.get(i)
                    || reach == Reach.OWN_VALUE
                    || secretPairs.get(i)
                    || (node.role() == Role.ITEM && secretValue.get(parent))
                    || isLoneKey(node)) {
                secretValue.set(i);
            }
        }
    }

    /** A field called "key" is the name of a pair if a value stands beside it, and otherwise may be a real key. */
    private boolean isLoneKey(Node node) {
        return node.role() == Role.KEY
                && node.name().equalsIgnoreCase("key")
                && !hasValue.get(node.parent())
                && !nodes.get(node.parent()).name().equals(XmlScanner.PLIST_DICTIONARY);
    }

    private boolean markAnchors() {
        boolean any = false;
        for (Alias alias : tree.aliases()) {
            if (secretValue.get(alias.node())) {
                secretBelow.set(alias.anchor());
                any = true;
            }
        }
        return any;
    }

    private static boolean isOneOf(Set<String> fields, Node node) {
        return fields.contains(node.name().toLowerCase(Locale.ROOT));
    }
}
