package dev.tandem.repograph.internal.language.data;

import dev.tandem.repograph.internal.language.data.ConfigTree.Node;
import dev.tandem.repograph.internal.language.data.ConfigTree.Role;
import dev.tandem.repograph.internal.language.facts.ByteRange;
import dev.tandem.repograph.internal.language.facts.ConfigKey;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lists a config file's distinct dotted keys, each at its first line. */
final class ConfigKeys {
    /** A file with more is data, such as a lock file; the rest of it is still searchable as text. */
    static final int MAX_KEYS = 1000;

    private ConfigKeys() {}

    static List<ConfigKey> list(ConfigTree tree, List<ByteRange> secrets) {
        BitSet secretBytes = new BitSet();
        secrets.forEach(range -> secretBytes.set(range.start(), range.end()));
        List<Node> nodes = tree.nodes();
        @Nullable String[] paths = new String[nodes.size()];
        paths[tree.root()] = "";
        List<ConfigKey> keys = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        int line = 1;
        int lineEnd = tree.text().lineEnd(0);
        for (int i = 1; i < nodes.size() && keys.size() < MAX_KEYS; i++) {
            Node node = nodes.get(i);
            String parent = paths[node.parent()];
            if (parent == null || node.role() == Role.UNLISTED_KEY) {
                continue;
            }
            if (node.name().isEmpty()) {
                paths[i] = parent;
                continue;
            }
            String name = node.name().replace("\"", "").replace("'", "");
            String path = parent.isEmpty() ? name : parent + "." + name;
            if (path.length() >= ConfigTree.MAX_NAME_BYTES
                    || (!secrets.isEmpty()
                            && !secretBytes.get(node.start(), node.end()).isEmpty())) {
                continue;
            }
            paths[i] = path;
            if (!name.isBlank() && seen.add(path)) {
                for (; lineEnd < node.start(); line++) {
                    lineEnd = tree.text().lineEnd(lineEnd + 1);
                }
                keys.add(new ConfigKey(path, line));
            }
        }
        return List.copyOf(keys);
    }
}
