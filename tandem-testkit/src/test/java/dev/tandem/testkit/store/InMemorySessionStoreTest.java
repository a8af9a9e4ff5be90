package dev.tandem.testkit.store;

import dev.tandem.core.session.SessionStore;

class InMemorySessionStoreTest extends SessionStoreContract {
    @Override
    protected SessionStore newStore() {
        return SessionStore.inMemory();
    }
}
