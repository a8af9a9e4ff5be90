package dev.tandem.repograph.internal.rank.model;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Sorts positions by their scores, best first. Ties go to the earlier position. */
public final class Order {
    /** Up to so many are kept in order as they come. More are sorted. */
    private static final int MAX_INSERTED = 256;

    private Order() {}

    public static int[] all(double[] scores) {
        return bestFirst(IntStream.range(0, scores.length), scores).toArray();
    }

    /** The best of the wanted positions whose score is above zero. */
    public static int[] top(double[] scores, int count, IntPredicate wanted) {
        if (count > MAX_INSERTED) {
            IntStream positions = IntStream.range(0, scores.length).filter(i -> scores[i] > 0 && wanted.test(i));
            return bestFirst(positions, scores).limit(count).toArray();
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

    private static IntStream bestFirst(IntStream positions, double[] scores) {
        return positions
                .boxed()
                .sorted((a, b) -> scores[a] == scores[b] ? Integer.compare(a, b) : Double.compare(scores[b], scores[a]))
                .mapToInt(Integer::intValue);
    }
}
