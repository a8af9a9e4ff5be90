package dev.tandem.repograph;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A symbol's name, a part of it, or {@code Type.member}. A request such as {@code GET /owners/7} finds its route, and
 * <code>&#64;Name</code> finds what carries that annotation. The limit is 20 unless set.
 */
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

    /** Every symbol of one kind, such as the routes. The limit is 100 unless set. */
    public static SymbolQuery all(SymbolKind kind) {
        return new SymbolQuery("").kind(kind).limit(100);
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
