package dev.tandem.core.memory.internal;

import dev.tandem.core.internal.files.Digests;
import dev.tandem.core.internal.storage.UniqueClock;
import dev.tandem.core.memory.EmbeddingModel;
import dev.tandem.core.memory.Memory;
import dev.tandem.core.memory.MemoryScope;
import dev.tandem.core.memory.MemoryStore;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What all memory stores share: checks, merging and ranking. A memory is embedded by the first search that needs it, so
 * putting one never waits for a network, and a change of model needs no migration.
 */
public final class RankedMemoryStore implements MemoryStore {
    private static final System.Logger LOGGER = System.getLogger(RankedMemoryStore.class.getName());
    private static final int MAX_LENGTH = 8000;
    private static final int EMBEDDING_BATCH = 64;

    /** Keeps new ids apart from stored ones that are a digest of the text in lower case. */
    private static final String ID_SCHEME = "2\0";

    private final MemoryStorage storage;
    private final Optional<EmbeddingModel> embeddings;
    private final UniqueClock clock = new UniqueClock();

    public RankedMemoryStore(MemoryStorage storage, Optional<EmbeddingModel> embeddings) {
        this.storage = storage;
        this.embeddings = embeddings;
    }

    /**
     * A new id comes from the scope and the text, so duplicates merge even when two machines put them at once. Stored
     * memories may have ids that were made otherwise, so a duplicate is first looked for by its text.
     */
    @Override
    public Memory put(MemoryScope scope, String text) {
        if (text.length() > MAX_LENGTH) {
            throw new IllegalArgumentException("A memory may have " + MAX_LENGTH + " characters, not " + text.length());
        }
        String normalized = MemoryIndex.normalize(text);
        if (normalized.isEmpty()) {
            throw new IllegalArgumentException("A memory must not be blank");
        }
        String id = Digests.hex(ID_SCHEME + scope + "\0" + normalized, 16);
        return storage.read(scope)
                .findText(normalized)
                .orElseGet(() -> storage.add(Memory.of(id, scope, text.strip(), clock.next())));
    }

    @Override
    public List<Memory> search(List<MemoryScope> scopes, String query, int limit) {
        if (limit < 0) {
            throw new IllegalArgumentException("A limit cannot be negative: " + limit);
        }
        String start = query.codePointCount(0, query.length()) <= MAX_LENGTH
                ? query
                : query.substring(0, query.offsetByCodePoints(0, MAX_LENGTH));
        List<MemoryScope> distinct = scopes.stream().distinct().toList();
        List<Memory> ranked =
                MemoryRanking.byWords(distinct.stream().map(storage::read).toList(), start);
        if (embeddings.isPresent() && !start.isBlank()) {
            ranked = MemoryRanking.fuse(ranked, byMeaning(embeddings.get(), distinct, start));
        }
        Map<String, Memory> unique = new LinkedHashMap<>();
        for (int i = 0; i < ranked.size() && unique.size() < limit; i++) {
            unique.putIfAbsent(MemoryIndex.normalize(ranked.get(i).text()), ranked.get(i));
        }
        return List.copyOf(unique.values());
    }

    /** Empty if the model fails: a search by words alone serves a run better than none. */
    private List<Memory> byMeaning(EmbeddingModel model, List<MemoryScope> scopes, String query) {
        try {
            if (scopes.stream().allMatch(scope -> storage.read(scope).items().isEmpty())) {
                return List.of();
            }
            Embedding wanted = embed(model, List.of(query)).get(0);
            List<MemoryIndex.Item> items = new ArrayList<>();
            for (MemoryScope scope : scopes) {
                embedMissing(model, scope, wanted);
                items.addAll(storage.read(scope).items());
            }
            return MemoryRanking.byMeaning(items, wanted, model.minSimilarity());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            LOGGER.log(Level.WARNING, "Ranking memories by words alone, since embedding failed", e);
        }
        return List.of();
    }

    private void embedMissing(EmbeddingModel model, MemoryScope scope, Embedding wanted) throws InterruptedException {
        List<Memory> missing = storage.read(scope).items().stream()
                .filter(item ->
                        item.embedding().filter(wanted::isComparableWith).isEmpty())
                .map(MemoryIndex.Item::memory)
                .toList();
        for (int from = 0; from < missing.size(); from += EMBEDDING_BATCH) {
            List<Memory> batch = missing.subList(from, Math.min(missing.size(), from + EMBEDDING_BATCH));
            List<Embedding> vectors =
                    embed(model, batch.stream().map(Memory::text).toList());
            Map<String, Embedding> byId = new LinkedHashMap<>();
            for (int i = 0; i < batch.size(); i++) {
                byId.put(batch.get(i).id(), vectors.get(i));
            }
            storage.embed(scope, byId);
        }
    }

    private static List<Embedding> embed(EmbeddingModel model, List<String> texts) throws InterruptedException {
        List<float[]> vectors = model.embed(texts);
        if (vectors.size() != texts.size()) {
            throw new IllegalStateException(
                    "%s gave %s vectors for %s texts".formatted(model.id(), vectors.size(), texts.size()));
        }
        return vectors.stream().map(vector -> new Embedding(model.id(), vector)).toList();
    }

    @Override
    public List<Memory> list(MemoryScope scope) {
        return storage.read(scope).items().stream()
                .map(MemoryIndex.Item::memory)
                .sorted(MemoryRanking.NEWEST_FIRST)
                .toList();
    }

    @Override
    public boolean delete(MemoryScope scope, String id) {
        return storage.remove(scope, id);
    }
}
