package dev.tandem.core.memory;

import dev.tandem.core.storage.Embedding;
import dev.tandem.core.storage.Shelf;
import dev.tandem.core.storage.Shelves;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Shelves that are stored nowhere else. */
final class HeapShelves implements Shelves {
    private final Map<MemoryScope, Shelf> shelves = new ConcurrentHashMap<>();

    @Override
    public Shelf read(MemoryScope scope) {
        return shelves.getOrDefault(scope, new Shelf());
    }

    @Override
    public Memory add(Memory memory) {
        return shelves.computeIfAbsent(memory.scope(), unused -> new Shelf()).add(memory);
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
