package dev.tandem.testkit.store;

import dev.tandem.core.session.FileSessionStore;
import dev.tandem.core.session.SessionStore;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class FileSessionStoreTest extends SessionStoreContract {
    @TempDir
    Path state;

    @Override
    protected SessionStore newStore() {
        return FileSessionStore.open(state);
    }

    @Override
    protected SessionStore reopen(SessionStore store) {
        return newStore();
    }
}
