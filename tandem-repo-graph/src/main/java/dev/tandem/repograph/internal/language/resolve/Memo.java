package dev.tandem.repograph.internal.language.resolve;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Remembers the answers of one evaluator, on one thread. A question that leads back to itself, or lies too deep for the
 * stack, gets a fallback. What is remembered can therefore depend on the order of the questions, so a memo lives only
 * while one file is linked.
 */
public final class Memo {
    private final int maxDepth;
    private int depth;

    public Memo(int maxDepth) {
        this.maxDepth = maxDepth;
    }

    /** How many answers are being computed, in all tables. */
    public int depth() {
        return depth;
    }

    public <K, V> Table<K, V> table(V fallback) {
        return new Table<>(fallback);
    }

    /** Like {@code computeIfAbsent} on a concurrent map, but holds no lock, so the computation may use the map too. */
    public static <K, V> V shared(Map<K, V> answers, K question, Function<K, V> compute) {
        V known = answers.get(question);
        if (known != null) {
            return known;
        }
        V answer = compute.apply(question);
        return Objects.requireNonNullElse(answers.putIfAbsent(question, answer), answer);
    }

    /** The answers to one kind of question. */
    public final class Table<K, V> {
        private final Map<K, V> answers = new HashMap<>();
        private final V fallback;

        private Table(V fallback) {
            this.fallback = fallback;
        }

        public V get(K question, Supplier<V> compute) {
            V known = answers.get(question);
            if (known != null || depth >= maxDepth) {
                return known != null ? known : fallback;
            }
            answers.put(question, fallback);
            depth++;
            V answer = compute.get();
            depth--;
            answers.put(question, answer);
            return answer;
        }
    }
}
