package dev.tandem.repograph.internal.rank.test;

import dev.tandem.repograph.internal.rank.model.Model;
import dev.tandem.repograph.internal.rank.model.Order;
import dev.tandem.repograph.internal.rank.model.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/** Which measured tests are worth listing, and what can be said for one that no link ties to the change. */
public final class TestReasons {
    /** A test that no name or link ties to the change is listed only if the model gives it this chance. */
    private static final double MIN_CHANCE_OF_GUESS = 0.01;

    /** How much of a name, or of the best test's match with the task, is worth mentioning. */
    private static final double MIN_SHARE = 0.5;

    private TestReasons() {}

    /**
     * The rows to list, best first.
     *
     * @param isLinked whether a chain of links is known to lead from a row's test to the change
     */
    public static int[] listed(Table<TestSignal> signals, double[] scores, IntPredicate isLinked) {
        double[] chances = Model.chances(scores);
        return Arrays.stream(Order.all(scores))
                .filter(row -> isLinked.test(row)
                        || signals.get(TestSignal.IMPORTS_IT, row) > 0
                        || signals.get(TestSignal.NAMED_FOR_IT, row) > 0
                        || (chances[row] >= MIN_CHANCE_OF_GUESS
                                && !of(signals, row).isEmpty()))
                .toArray();
    }

    /** Sharing ordinary words with a changed file is not a reason, since some test always does. */
    static List<String> of(Table<TestSignal> signals, int row) {
        List<String> reasons = new ArrayList<>();
        if (signals.get(TestSignal.CHANGED_TOGETHER, row) > 0) {
            reasons.add("has changed together with it before");
        }
        if (signals.get(TestSignal.MENTIONS_IDENTIFIER, row) > 0) {
            reasons.add("has words that name its symbols");
        }
        if (signals.get(TestSignal.NAME_IN_PATH, row) >= MIN_SHARE) {
            reasons.add("has a similar name");
        }
        if (signals.get(TestSignal.NAMED_FOR_USER_CHANCE, row) > 0) {
            reasons.add("is named for a file that mentions it");
        }
        if (signals.get(TestSignal.TASK_TEXT, row) >= MIN_SHARE) {
            reasons.add("has the words of the task or the change");
        }
        if (reasons.isEmpty() && signals.get(TestSignal.FOLDER_CHANGED_CHANCE, row) > 0) {
            reasons.add("lies beside tests that have changed with it");
        }
        return reasons;
    }
}
