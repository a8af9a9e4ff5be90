package dev.tandem.repograph.rank.model;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Sorts positions by their scores, best first. Ties go to the earlier position. */
public final class Order {
    private Order() {}

    public static int[] all(double[] scores) {
        return IntStream.range(0, scores.length)
                .boxed()
                .sorted(bestFirst(scores))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** The best of the wanted positions whose score is above zero. */
    public static int[] top(double[] scores, int count, IntPredicate wanted) {
        PriorityQueue<Integer> best = new PriorityQueue<>(bestFirst(scores).reversed());
        double bar = 0;
        for (int i = 0; i < scores.length && count > 0; i++) {
            if (scores[i] > bar && wanted.test(i)) {
                best.add(i);
                if (best.size() > count) {
                    best.remove();
                }
                bar = best.size() == count ? scores[best.element()] : 0;
            }
        }
        return best.stream()
                .sorted(bestFirst(scores))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    private static Comparator<Integer> bestFirst(double[] scores) {
        return (a, b) -> scores[a] == scores[b] ? Integer.compare(a, b) : Double.compare(scores[b], scores[a]);
    }
}
