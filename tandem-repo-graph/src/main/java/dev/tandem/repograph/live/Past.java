package dev.tandem.repograph.live;

import dev.tandem.core.workspace.Workspace;
import dev.tandem.repograph.history.Checkout;
import dev.tandem.repograph.history.History;
import dev.tandem.repograph.store.SharedCache;
import java.util.Optional;

/** The commit that is checked out, and the history that leads to it. */
record Past(Optional<Checkout> checkout, History history) {
    static Past withoutHistory(Workspace workspace) {
        return new Past(Checkout.of(workspace), History.NONE);
    }

    /** Reads only the commits that neither {@code known} nor the shared cache has. */
    static Past read(Workspace workspace, History known, Optional<SharedCache> cache) {
        Optional<Checkout> checkout = Checkout.of(workspace);
        if (checkout.isEmpty()) {
            return new Past(checkout, History.NONE);
        }
        String repository = checkout.get().repository();
        History start = known.isEmpty()
                ? cache.flatMap(shared -> shared.history(repository))
                        .map(History::decode)
                        .orElse(known)
                : known;
        History history = checkout.get().history(start);
        if (!history.equals(start) && !history.isEmpty()) {
            cache.ifPresent(shared -> shared.putHistory(repository, history.encode()));
        }
        return new Past(checkout, history);
    }
}
