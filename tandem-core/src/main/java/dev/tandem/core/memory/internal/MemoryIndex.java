package dev.tandem.core.memory.internal;

import dev.tandem.core.memory.Memory;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One scope's memories on the heap, indexed by term, with their vectors. Safe for many threads. */
public final class MemoryIndex {
    private final Map<String, Item> items = new LinkedHashMap<>();
    private final Map<String, List<Posting>> postings = new HashMap<>();
    private final Map<String, Memory> byText = new HashMap<>();
    private long terms;

    /** A memory, its length in terms, and its vector if it has one. */
    public record Item(Memory memory, int length, Optional<Embedding> embedding) {}

    record Posting(Memory memory, int length, int count) {}

    /** What BM25 needs to know of a scope for one query. */
    record Matches(int memories, long terms, Map<String, List<Posting>> postings) {}

    /**
     * The form in which duplicates are equal: without a final full stop, or white space at either end. Letter case
     * and white space inside can change a fact, so they stay.
     */
    static String normalize(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC)
                .replace("\r\n", "\n")
                .replaceAll("[\\p{Zs}\\uFEFF]", " ")
                .strip()
                .replaceFirst("(?<=[^ .])\\.$", "");
    }

    /** Returns the memory with its id, which is this one unless there was another. */
    public synchronized Memory add(Memory memory) {
        Item known = items.get(memory.id());
        if (known != null) {
            return known.memory();
        }
        List<String> words = Terms.of(memory.text());
        Map<String, Integer> counts = new HashMap<>();
        words.forEach(word -> counts.merge(word, 1, Integer::sum));
        counts.forEach((word, count) -> postings.computeIfAbsent(word, unused -> new ArrayList<>())
                .add(new Posting(memory, words.size(), count)));
        items.put(memory.id(), new Item(memory, words.size(), Optional.empty()));
        byText.putIfAbsent(normalize(memory.text()), memory);
        terms += words.size();
        return memory;
    }

    /** Does nothing if the memory is gone. */
    public synchronized void embed(String id, Embedding embedding) {
        items.computeIfPresent(id, (unused, item) -> new Item(item.memory(), item.length(), Optional.of(embedding)));
    }

    public synchronized boolean remove(String id) {
        Item item = items.remove(id);
        if (item == null) {
            return false;
        }
        for (String word : Terms.of(item.memory().text())) {
            postings.computeIfPresent(word, (unused, list) -> {
                list.removeIf(posting -> posting.memory().id().equals(id));
                return list.isEmpty() ? null : list;
            });
        }
        byText.remove(normalize(item.memory().text()), item.memory());
        terms -= item.length();
        return true;
    }

    public synchronized Optional<Memory> find(String id) {
        return Optional.ofNullable(items.get(id)).map(Item::memory);
    }

    synchronized Optional<Memory> findText(String normalized) {
        return Optional.ofNullable(byText.get(normalized));
    }

    /** In the order that they were added. */
    public synchronized List<Item> items() {
        return List.copyOf(items.values());
    }

    synchronized Matches match(List<String> query) {
        Map<String, List<Posting>> found = new HashMap<>();
        query.forEach(word -> found.put(word, List.copyOf(postings.getOrDefault(word, List.of()))));
        return new Matches(items.size(), terms, found);
    }
}
