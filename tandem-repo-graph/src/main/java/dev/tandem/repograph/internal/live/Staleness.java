package dev.tandem.repograph.internal.live;

import dev.tandem.core.internal.workspace.Entry;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.repograph.internal.history.Checkout;
import dev.tandem.repograph.internal.scan.ContentKey;
import dev.tandem.repograph.internal.scan.ManifestItem;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Whether an answer has gone stale. It outlives its graph, so it holds only the files that the answer names. */
record Staleness(Workspace workspace, Optional<Checkout> checkout, List<ManifestItem> named)
        implements BooleanSupplier {
    @Override
    public boolean getAsBoolean() {
        return checkout.filter(Checkout::hasMoved).isPresent()
                || named.stream().distinct().anyMatch(this::hasChanged);
    }

    private boolean hasChanged(ManifestItem item) {
        Optional<Entry> now = workspace.quickStat(item.path());
        return now.isEmpty() || !(item.isUnchanged(now.get()) || hasSameContent(item));
    }

    private boolean hasSameContent(ManifestItem item) {
        ContentKey key = item.key();
        try {
            return key != null
                    && key.equals(ContentKey.of(
                            workspace.read(item.path(), (int) item.entry().size() + 1), key.language()));
        } catch (IOException e) {
            return false;
        }
    }
}
