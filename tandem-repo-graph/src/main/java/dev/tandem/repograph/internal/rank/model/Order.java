package dev.tandem.repograph.internal.rank.model;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Sorts positions by their scores, best first. Ties go to the earlier position. */
public final class Order {
    /** Up to so many are kept in order as they come. More are sorted. */
    private static final int MAX_INSERTED = 256;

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
        if (count > MAX_INSERTED) {
            return IntStream.range(0, scores.length)
                    .filter(i -> scores[i] > 0 && wanted.test(i))
                    .boxed()
                    .sorted(bestFirst(scores))
                    .limit(count)
                    .mapToInt(Integer::intValue)
                    .toArray();
        }
        int[] best = new int[Math.max(0, count)];
        int size = 0;
        double bar = 0;
        for (int i = 0; i < scores.length && count > 0; i++) {
            if (scores[i] > bar && wanted.test(i)) {
                size = Math.min(size + 1, count);
                int at = size - 1;
                for (; at > 0 && scores[best[at - 1]] < scores[i]; at--) {
                    best[at] = best[at - 1];
                }
                best[at] = i;
                bar = size == count ? scores[best[size - 1]] : 0;
            }
        }
        return Arrays.copyOf(best, size);
    }

    private static Comparator<Integer> bestFirst(double[] scores) {
        return (a, b) -> scores[a] == scores[b] ? Integer.compare(a, b) : Double.compare(scores[b], scores[a]);
    }
}
