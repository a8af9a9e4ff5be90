package dev.tandem.repograph.internal.result;

import dev.tandem.repograph.TreeState;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Hashes the tree and looks at the disk only when asked, since both cost more than a small query does. */
public final class State implements TreeState {
    private final Supplier<String> fingerprint;
    private final Optional<String> commit;
    private final BooleanSupplier stale;

    public State(Supplier<String> fingerprint, Optional<String> commit, BooleanSupplier stale) {
        this.fingerprint = fingerprint;
        this.commit = commit;
        this.stale = stale;
    }

    @Override
    public String fingerprint() {
        return fingerprint.get();
    }

    @Override
    public Optional<String> commit() {
        return commit;
    }

    @Override
    public boolean isStale() {
        return stale.getAsBoolean();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof State state && fingerprint().equals(state.fingerprint()) && commit.equals(state.commit);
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
