package dev.tandem.providers.internal.openai;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.memory.EmbeddingModel;
import dev.tandem.core.model.ModelException;
import dev.tandem.providers.EmbeddingProvider;
import dev.tandem.providers.Settings;
import dev.tandem.providers.internal.http.Endpoint;
import dev.tandem.providers.internal.http.WireJson;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** OpenAI's embeddings API, and the servers that copy it. */
public final class EmbeddingsProvider implements EmbeddingProvider {
    /** Well under the limits on inputs and tokens in one request. */
    private static final int BATCH = 64;

    @Override
    public String id() {
        return "openai";
    }

    @Override
    public EmbeddingModel create(Settings settings) {
        return new Embeddings(OpenAi.endpoint(settings), settings.model());
    }

    private record Embeddings(Endpoint endpoint, String model) implements EmbeddingModel {
        @Override
        public String id() {
            return "openai/" + model;
        }

        @Override
        public List<float[]> embed(List<String> texts) throws InterruptedException {
            List<float[]> vectors = new ArrayList<>();
            for (int start = 0; start < texts.size(); start += BATCH) {
                vectors.addAll(embedBatch(texts.subList(start, Math.min(texts.size(), start + BATCH))));
            }
            return vectors;
        }

        private Collection<float[]> embedBatch(List<String> texts) throws InterruptedException {
            ObjectNode body = WireJson.object().put("model", model).put("encoding_format", "float");
            texts.forEach(text -> body.withArrayProperty("input").add(text.isEmpty() ? " " : text));
            SortedMap<Integer, float[]> vectors = new TreeMap<>();
            for (JsonNode item : endpoint.post("/embeddings", body).path("data")) {
                JsonNode numbers = item.path("embedding");
                float[] vector = new float[numbers.size()];
                for (int i = 0; i < vector.length; i++) {
                    vector[i] = numbers.path(i).floatValue();
                }
                if (vector.length > 0) {
                    vectors.put(item.path("index").asInt(vectors.size()), vector);
                }
            }
            if (vectors.size() != texts.size()) {
                throw new ModelException(
                        ModelException.Kind.REJECTED,
                        "Asked %s for %d embeddings, but got %d"
                                .formatted(endpoint.base(), texts.size(), vectors.size()));
            }
            return vectors.values();
        }
    }
}
