package dev.tandem.core.memory;

import dev.tandem.core.memory.internal.Embedding;
import dev.tandem.core.memory.internal.MemoryIndex;
import dev.tandem.core.memory.internal.MemoryStorage;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps memories on the heap only. */
final class HeapMemoryStorage implements MemoryStorage {
    private final Map<MemoryScope, MemoryIndex> indexes = new ConcurrentHashMap<>();

    @Override
    public MemoryIndex read(MemoryScope scope) {
        return indexes.getOrDefault(scope, new MemoryIndex());
    }

    @Override
    public Memory add(Memory memory) {
        return indexes.computeIfAbsent(memory.scope(), unused -> new MemoryIndex())
                .add(memory);
    }

    @Override
    public void embed(MemoryScope scope, Map<String, Embedding> embeddings) {
        embeddings.forEach(read(scope)::embed);
    }

    @Override
    public boolean remove(MemoryScope scope, String id) {
        return read(scope).remove(id);
    }
}
