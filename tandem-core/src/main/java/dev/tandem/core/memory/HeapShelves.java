package dev.tandem.core.memory;

import dev.tandem.core.internal.storage.Embedding;
import dev.tandem.core.internal.storage.MemoryIndex;
import dev.tandem.core.internal.storage.Shelves;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Shelves that are stored nowhere else. */
final class HeapShelves implements Shelves {
    private final Map<MemoryScope, MemoryIndex> shelves = new ConcurrentHashMap<>();

    @Override
    public MemoryIndex read(MemoryScope scope) {
        return shelves.getOrDefault(scope, new MemoryIndex());
    }

    @Override
    public Memory add(Memory memory) {
        return shelves.computeIfAbsent(memory.scope(), unused -> new MemoryIndex())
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
