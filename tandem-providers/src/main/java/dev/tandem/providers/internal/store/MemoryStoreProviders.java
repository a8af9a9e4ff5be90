package dev.tandem.providers.internal.store;

import dev.tandem.core.memory.EmbeddingModel;
import dev.tandem.core.memory.FileMemoryStore;
import dev.tandem.core.memory.MemoryStore;
import dev.tandem.providers.MemoryStoreProvider;
import dev.tandem.providers.Settings;
import dev.tandem.providers.postgresql.PostgresMemoryStore;
import java.nio.file.Path;
import javax.sql.DataSource;

/** The memory stores that ship with Tandem, by id. */
public final class MemoryStoreProviders {
    private MemoryStoreProviders() {}

    /** On the heap. */
    public static final class InMemory implements MemoryStoreProvider {
        @Override
        public String id() {
            return "memory";
        }

        @Override
        public MemoryStore create(Settings settings) {
            return settings.resource(EmbeddingModel.class)
                    .map(MemoryStore::inMemory)
                    .orElseGet(MemoryStore::inMemory);
        }
    }

    /** In a state folder. */
    public static final class InFiles implements MemoryStoreProvider {
        @Override
        public String id() {
            return "file";
        }

        @Override
        public MemoryStore create(Settings settings) {
            Path folder = StoreSettings.stateFolder(settings);
            return settings.resource(EmbeddingModel.class)
                    .map(model -> FileMemoryStore.open(folder, model))
                    .orElseGet(() -> FileMemoryStore.open(folder));
        }
    }

    /** In the host's database. */
    public static final class InPostgres implements MemoryStoreProvider {
        @Override
        public String id() {
            return "postgresql";
        }

        @Override
        public MemoryStore create(Settings settings) {
            DataSource database = StoreSettings.database(settings);
            return settings.resource(EmbeddingModel.class)
                    .map(model -> PostgresMemoryStore.open(database, model))
                    .orElseGet(() -> PostgresMemoryStore.open(database));
        }
    }
}
