package dev.tandem.testkit.store;

import dev.tandem.core.memory.MemoryStore;

class InMemoryMemoryStoreTest extends MemoryStoreContract {
    @Override
    protected MemoryStore newStore() {
        return MemoryStore.inMemory();
    }
}
