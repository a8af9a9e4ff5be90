package dev.tandem.providers;

import dev.tandem.core.model.Model;

/** Makes language models. */
public interface ModelProvider extends Provider {
    /**
     * Makes the model that {@link Settings#model} names, without using the network.
     *
     * @throws ProviderException if a setting is missing or wrong
     */
    Model create(Settings settings);
}
