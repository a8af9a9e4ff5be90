package dev.tandem.repograph.internal.live;

import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.repograph.internal.history.Checkout;
import dev.tandem.repograph.internal.history.History;
import dev.tandem.repograph.internal.store.SharedCache;
import java.util.Optional;

/** The commit that is checked out, and the history that leads to it. */
record HistoryLoader(Optional<Checkout> checkout, History history) {
    static HistoryLoader withoutHistory(Workspace workspace) {
        return new HistoryLoader(Checkout.of(workspace), History.NONE);
    }

    /** Reads only the commits that neither {@code known} nor the shared cache has. */
    static HistoryLoader read(Workspace workspace, History known, Optional<SharedCache> cache) {
        Optional<Checkout> checkout = Checkout.of(workspace);
        if (checkout.isEmpty()) {
            return new HistoryLoader(checkout, History.NONE);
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
        return new HistoryLoader(checkout, history);
    }
}
