package dev.tandem.core.memory;

import dev.tandem.core.memory.internal.RankedMemoryStore;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Keeps each scope's memories in a log under {@code storage/memory/}. A write that has returned is on the disk. Any
 * number of stores and processes on one machine may share the folder, and there is nothing to close.
 */
public final class FileMemoryStore implements MemoryStore {
    private final FileMemoryStorage storage;
    private final MemoryStore ranked;

    private FileMemoryStore(Path stateFolder, Optional<EmbeddingModel> embeddings) {
        storage = new FileMemoryStorage(
                stateFolder.toAbsolutePath().resolve("storage").resolve("memory"));
        ranked = new RankedMemoryStore(storage, embeddings);
    }

    /** The store in {@code stateFolder/storage/memory/}, which ranks by words. Nothing is created until a memory is. */
    public static FileMemoryStore open(Path stateFolder) {
        return new FileMemoryStore(stateFolder, Optional.empty());
    }

    /** The same store, ranking by meaning as well. */
    public static FileMemoryStore open(Path stateFolder, EmbeddingModel embeddings) {
        return new FileMemoryStore(stateFolder, Optional.of(embeddings));
    }

    @Override
    public Memory put(MemoryScope scope, String text) {
        return ranked.put(scope, text);
    }

    @Override
    public List<Memory> search(List<MemoryScope> scopes, String query, int limit) {
        return ranked.search(scopes, query, limit);
    }

    @Override
    public List<Memory> list(MemoryScope scope) {
        return ranked.list(scope);
    }

    @Override
    public boolean delete(MemoryScope scope, String id) {
        return ranked.delete(scope, id);
    }

    /** Deletes the scope's file, even a damaged one, and any copies that {@link #recover} kept. */
    @Override
    public void clear(MemoryScope scope) {
        storage.clear(scope);
    }

    /**
     * Rebuilds a damaged scope from every record that is still sound, and keeps the damaged file beside it as
     * {@code NAME.damaged-N}. A sound scope is left alone.
     *
     * @return one line for each damaged place
     */
    public List<String> recover(MemoryScope scope) {
        return storage.recover(scope);
    }
}
