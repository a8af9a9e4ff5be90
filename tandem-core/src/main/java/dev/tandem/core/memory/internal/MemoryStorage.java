package dev.tandem.core.memory.internal;

import dev.tandem.core.memory.Memory;
import dev.tandem.core.memory.MemoryScope;
import java.util.Map;

/** Where a {@link RankedMemoryStore} keeps its memories. Safe for many threads. */
public interface MemoryStorage {
    /** The scope's index, with every change that anyone has made so far. */
    MemoryIndex read(MemoryScope scope);

    /** Stores the memory, unless its scope has one with its id. Returns the one that is stored. */
    Memory add(Memory memory);

    /** Stores vectors by memory id, for those of the memories that still exist. */
    void embed(MemoryScope scope, Map<String, Embedding> embeddings);

    boolean remove(MemoryScope scope, String id);
}
