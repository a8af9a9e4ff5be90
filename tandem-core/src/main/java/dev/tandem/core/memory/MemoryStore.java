package dev.tandem.core.memory;

import dev.tandem.core.memory.internal.RankedMemoryStore;
import java.util.List;
import java.util.Optional;

/**
 * Keeps facts apart from any transcript, and finds those that bear on a query. Safe for many threads. Any method
 * throws {@link MemoryStoreException} if the storage fails. {@code tandem-testkit} has a contract test for
 * implementations.
 */
public interface MemoryStore {
    /** A store that lasts as long as the object does, and ranks by words. */
    static MemoryStore inMemory() {
        return new RankedMemoryStore(new HeapMemoryStorage(), Optional.empty());
    }

    /** A store that lasts as long as the object does, and ranks by words and by meaning. */
    static MemoryStore inMemory(EmbeddingModel embeddings) {
        return new RankedMemoryStore(new HeapMemoryStorage(), Optional.of(embeddings));
    }

    /**
     * Remembers a text. If the scope already has it, but for repeated spaces between words and a final full stop, that memory is
     * returned instead. Texts that differ in letter case, line breaks or indentation are different memories.
     *
     * @throws IllegalArgumentException if the text is blank, or longer than 8,000 characters
     */
    Memory put(MemoryScope scope, String text);

    /** At most {@code limit} memories of these scopes that bear on the query, best first. Empty if none does. */
    List<Memory> search(List<MemoryScope> scopes, String query, int limit);

    /** The scope's memories, newest first. */
    List<Memory> list(MemoryScope scope);

    /** Forgets a memory. Returns whether this scope had it. */
    boolean delete(MemoryScope scope, String id);

    /** Forgets all of a scope's memories, as when its session or its user is deleted. */
    default void clear(MemoryScope scope) {
        list(scope).forEach(memory -> delete(scope, memory.id()));
    }
}
