package dev.tandem.providers;

import dev.tandem.core.memory.EmbeddingModel;

/** Makes embedding models. */
public interface EmbeddingProvider extends Provider {
    /**
     * Makes the model that {@link Settings#model} names, without using the network.
     *
     * @throws ProviderException if a setting is missing or wrong
     */
    EmbeddingModel create(Settings settings);
}
