package dev.tandem.providers;

import dev.tandem.core.memory.MemoryStore;

/** Makes memory stores. {@code memory}, {@code file} and {@code postgresql} ship with Tandem. */
public interface MemoryStoreProvider extends Provider {
    /**
     * Opens the store. It ranks by meaning as well as by words if an {@code EmbeddingModel} is among the resources.
     *
     * @throws ProviderException if a setting is missing or wrong
     */
    MemoryStore create(Settings settings);
}
