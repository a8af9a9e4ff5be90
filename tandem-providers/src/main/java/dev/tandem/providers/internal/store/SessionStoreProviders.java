package dev.tandem.providers.internal.store;

import dev.tandem.core.session.FileSessionStore;
import dev.tandem.core.session.SessionStore;
import dev.tandem.providers.SessionStoreProvider;
import dev.tandem.providers.Settings;
import dev.tandem.providers.postgresql.PostgresSessionStore;

/** The session stores that ship with Tandem, by id. */
public final class SessionStoreProviders {
    private SessionStoreProviders() {}

    /** On the heap. */
    public static final class InMemory implements SessionStoreProvider {
        @Override
        public String id() {
            return "memory";
        }

        @Override
        public SessionStore create(Settings settings) {
            return SessionStore.inMemory();
        }
    }

    /** In a state folder. */
    public static final class InFiles implements SessionStoreProvider {
        @Override
        public String id() {
            return "file";
        }

        @Override
        public SessionStore create(Settings settings) {
            return FileSessionStore.open(StoreSettings.stateFolder(settings));
        }
    }

    /** In the host's database. */
    public static final class InPostgres implements SessionStoreProvider {
        @Override
        public String id() {
            return "postgresql";
        }

        @Override
        public SessionStore create(Settings settings) {
            return PostgresSessionStore.open(StoreSettings.database(settings));
        }
    }
}
