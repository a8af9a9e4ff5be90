package dev.tandem.core.session;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** Deletes a session with its descendants. Children go first, so a crash leaves none that no parent leads to. */
final class SessionTrees {
    private static final System.Logger LOG = System.getLogger(SessionTrees.class.getName());

    private SessionTrees() {}

    static List<String> delete(SessionStore store, String id, Function<String, List<String>> children) {
        List<String> tree = new ArrayList<>(List.of(id));
        for (int i = 0; i < tree.size(); i++) {
            requireIdle(store, tree.get(i));
            // An id may be used again after it was deleted, so parents can form a cycle.
            children.apply(tree.get(i)).stream()
                    .filter(child -> !child.equals(id))
                    .forEach(tree::add);
        }
        Collections.reverse(tree);
        List<String> deleted = new ArrayList<>();
        for (String each : tree) {
            if (store.delete(each)) {
                deleted.add(each);
            }
        }
        return List.copyOf(deleted);
    }

    private static void requireIdle(SessionStore store, String id) {
        try {
            store.lease(id).close();
        } catch (SessionBusyException busy) {
            throw busy;
        } catch (SessionStoreException e) {
            LOG.log(System.Logger.Level.DEBUG, "A session that is missing or damaged has no run", e);
        }
    }
}
