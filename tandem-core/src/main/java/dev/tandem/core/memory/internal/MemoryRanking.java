package dev.tandem.core.memory.internal;

import dev.tandem.core.memory.Memory;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Orders memories for a query. Only the scopes that are searched count, so no other scope can sway a result. */
final class MemoryRanking {
    /** BM25's usual constants: how soon repeats of a term stop counting, and how much length is held against a text. */
    private static final double K1 = 1.2;

    private static final double B = 0.75;

    /** Reciprocal rank fusion's usual constant, which keeps a first place in one list from outweighing all else. */
    private static final double FUSION_OFFSET = 60;

    static final Comparator<Memory> NEWEST_FIRST =
            Comparator.comparing(Memory::created).thenComparing(Memory::id).reversed();

    private MemoryRanking() {}

    /** The memories that share a term with the query, by BM25. */
    static List<Memory> byWords(List<MemoryIndex> indexes, String query) {
        List<String> terms = Terms.of(query).stream().distinct().toList();
        List<MemoryIndex.Matches> matches =
                indexes.stream().map(index -> index.match(terms)).toList();
        double memories =
                matches.stream().mapToInt(MemoryIndex.Matches::memories).sum();
        double meanLength =
                matches.stream().mapToLong(MemoryIndex.Matches::terms).sum() / memories;
        Map<Memory, Double> scores = new HashMap<>();
        for (String term : terms) {
            List<MemoryIndex.Posting> postings = matches.stream()
                    .flatMap(match -> match.postings().getOrDefault(term, List.of()).stream())
                    .toList();
            double rarity = Math.log(1 + (memories - postings.size() + 0.5) / (postings.size() + 0.5));
            for (MemoryIndex.Posting posting : postings) {
                double damping = K1 * (1 - B + B * posting.length() / meanLength);
                scores.merge(
                        posting.memory(),
                        rarity * posting.count() * (K1 + 1) / (posting.count() + damping),
                        Double::sum);
            }
        }
        return bestFirst(scores);
    }

    /** The memories whose cosine with the query is at least {@code floor}. */
    static List<Memory> byMeaning(List<MemoryIndex.Item> items, Embedding query, double floor) {
        Map<Memory, Double> scores = new HashMap<>();
        for (MemoryIndex.Item item : items) {
            item.embedding()
                    .filter(query::isComparableWith)
                    .map(query::cosine)
                    .filter(cosine -> cosine >= floor)
                    .ifPresent(cosine -> scores.put(item.memory(), cosine));
        }
        return bestFirst(scores);
    }

    static List<Memory> fuse(List<Memory> first, List<Memory> second) {
        Map<Memory, Double> scores = new HashMap<>();
        for (List<Memory> ranking : List.of(first, second)) {
            for (int rank = 0; rank < ranking.size(); rank++) {
                scores.merge(ranking.get(rank), 1 / (FUSION_OFFSET + rank + 1), Double::sum);
            }
        }
        return bestFirst(scores);
    }

    private static List<Memory> bestFirst(Map<Memory, Double> scores) {
        return scores.entrySet().stream()
                .sorted(Map.Entry.<Memory, Double>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry.comparingByKey(NEWEST_FIRST)))
                .map(Map.Entry::getKey)
                .toList();
    }
}
