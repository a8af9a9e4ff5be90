package dev.tandem.core.internal.storage;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/** Keeps the values of the keys that were used most recently. For values that are cheap to make and can be remade. */
public final class LruCache<K, V> {
    private final Map<K, V> values = new LinkedHashMap<>(16, 0.75f, true);
    private final int capacity;
    private final Function<K, V> maker;

    public LruCache(int capacity, Function<K, V> maker) {
        this.capacity = capacity;
        this.maker = maker;
    }

    public synchronized V get(K key) {
        V value = values.computeIfAbsent(key, maker);
        if (values.size() > capacity) {
            values.remove(values.keySet().iterator().next());
        }
        return value;
    }
}
