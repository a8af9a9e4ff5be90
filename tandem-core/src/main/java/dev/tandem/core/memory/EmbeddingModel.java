package dev.tandem.core.memory;

import java.util.List;

/** Turns texts into vectors whose cosine says how alike the texts are. Safe for many threads. */
public interface EmbeddingModel {
    /** Names the model. Stored vectors are only compared with those of a model with the same id. */
    String id();

    /** One vector for each text, in order. An interrupt abandons the request. */
    List<float[]> embed(List<String> texts) throws InterruptedException;

    /** The least cosine at which a memory is about a query. Override it if unrelated texts score this high. */
    default double minSimilarity() {
        return 0.5;
    }
}
