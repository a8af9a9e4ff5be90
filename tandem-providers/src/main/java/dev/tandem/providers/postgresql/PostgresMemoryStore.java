package dev.tandem.providers.postgresql;

import dev.tandem.core.memory.EmbeddingModel;
import dev.tandem.core.memory.MemoryStore;
import dev.tandem.core.memory.MemoryStoreException;
import dev.tandem.core.memory.internal.RankedMemoryStore;
import java.util.Optional;
import javax.sql.DataSource;

/** Opens memory stores in PostgreSQL, which any number of machines may share. They need no extension, and no closing. */
public final class PostgresMemoryStore {
    private PostgresMemoryStore() {}

    /**
     * Opens the store in the connections' current schema, making or upgrading its table if need be. It ranks by words.
     *
     * @throws MemoryStoreException if the database cannot be reached, or its table is from a later release
     */
    public static MemoryStore open(DataSource source) {
        return open(source, Optional.empty());
    }

    /** The same store, ranking by meaning as well. */
    public static MemoryStore open(DataSource source, EmbeddingModel embeddings) {
        return open(source, Optional.of(embeddings));
    }

    private static MemoryStore open(DataSource source, Optional<EmbeddingModel> embeddings) {
        Database database = new Database(source, MemoryStoreException::new);
        database.setUp("memories", PostgresMemoryStorage.SCHEMA);
        return new RankedMemoryStore(new PostgresMemoryStorage(database), embeddings);
    }
}
