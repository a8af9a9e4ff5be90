package dev.tandem.repograph;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A symbol's name, a part of it, or {@code Type.member}. The limit is 20 unless set. */
public final class SymbolQuery extends Query<SymbolQuery> {
    final String name;

    @Nullable
    SymbolKind kind;

    private SymbolQuery(String name) {
        super(20);
        this.name = name;
    }

    public static SymbolQuery of(String name) {
        return new SymbolQuery(notBlank("symbol's name", name));
    }

    /** Keeps to one kind. {@link SymbolKind#FUNCTION} includes methods. */
    public SymbolQuery kind(SymbolKind only) {
        return with(copy -> copy.kind = Objects.requireNonNull(only, "kind"));
    }

    @Override
    SymbolQuery copy() {
        SymbolQuery copy = new SymbolQuery(name);
        copy.kind = kind;
        return copy;
    }
}
