package dev.tandem.providers;

import dev.tandem.core.session.SessionStore;

/** Makes session stores. {@code memory}, {@code file} and {@code postgresql} ship with Tandem. */
public interface SessionStoreProvider extends Provider {
    /**
     * Opens the store.
     *
     * @throws ProviderException if a setting is missing or wrong
     */
    SessionStore create(Settings settings);
}
