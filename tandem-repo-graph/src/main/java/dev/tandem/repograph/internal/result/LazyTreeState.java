package dev.tandem.repograph.internal.result;

import dev.tandem.repograph.TreeState;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Hashes the tree and looks at the disk only when asked, since both cost more than a small query does. */
public record LazyTreeState(Supplier<String> hash, Optional<String> commit, BooleanSupplier stale)
        implements TreeState {

    @Override
    public String fingerprint() {
        return hash.get();
    }

    @Override
    public boolean isStale() {
        return stale.getAsBoolean();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof LazyTreeState state
                && fingerprint().equals(state.fingerprint())
                && commit.equals(state.commit);
    }

    @Override
    public int hashCode() {
        return Objects.hash(fingerprint(), commit);
    }

    @Override
    public String toString() {
        return fingerprint() + commit.map(id -> " at " + id).orElse("");
    }
}
