package dev.tandem.repograph.internal.text;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is worked out once, when first wanted. Safe for many threads. */
public final class Lazy<T> implements Supplier<T> {
    private final Supplier<T> source;
    private final boolean locks;
    private volatile @Nullable T value;

    public Lazy(Supplier<T> source) {
        this(source, true);
    }

    private Lazy(Supplier<T> source, boolean locks) {
        this.source = source;
        this.locks = locks;
    }

    /** Takes no lock, so values that depend on each other cannot deadlock. Two threads may each compute it. */
    public static <T> Lazy<T> racing(Supplier<T> source) {
        return new Lazy<>(source, false);
    }

    @Override
    public T get() {
        T known = value;
        if (known != null || !locks) {
            return known != null ? known : compute();
        }
        synchronized (this) {
            return compute();
        }
    }

    private T compute() {
        T known = value;
        if (known == null) {
            known = source.get();
            value = known;
        }
        return known;
    }
}
