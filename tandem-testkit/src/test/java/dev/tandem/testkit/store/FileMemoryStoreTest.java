package dev.tandem.testkit.store;

import dev.tandem.core.memory.FileMemoryStore;
import dev.tandem.core.memory.MemoryStore;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class FileMemoryStoreTest extends MemoryStoreContract {
    @TempDir
    Path state;

    @Override
    protected MemoryStore newStore() {
        return FileMemoryStore.open(state);
    }

    @Override
    protected MemoryStore reopen(MemoryStore store) {
        return newStore();
    }
}
