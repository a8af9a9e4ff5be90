package dev.tandem.core.run;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Detects a model that repeats itself. A round is stale if each of its calls was made recently, with the same result.
 * So a test that is run again after each new edit is progress, and two calls that alternate are not.
 */
final class RepeatGuard {
    static final String NOTICE =
            "\n\n[You have made this call before, with the same result. Do something else, or give your answer. The run ends if you go on repeating.]";

    private static final int REMEMBERED_CALLS = 32;
    private static final int STALE_ROUNDS_TO_WARN = 2;
    private static final int STALE_ROUNDS_TO_STOP = 5;

    private final Deque<List<Object>> recent = new ArrayDeque<>();
    private int staleRounds;
    private boolean fresh;

    /** {@code arguments} compare equal whatever their spacing and order. */
    void note(String tool, Object arguments, String output) {
        List<Object> key = List.of(tool, arguments.hashCode(), output.hashCode());
        fresh |= !recent.remove(key);
        recent.addLast(key);
        if (recent.size() > REMEMBERED_CALLS) {
            recent.removeFirst();
        }
    }

    /** Whether the round so far deserves {@link #NOTICE}. */
    boolean warns() {
        return !fresh && staleRounds + 1 >= STALE_ROUNDS_TO_WARN;
    }

    /** Ends a round, and says whether the run should end too. */
    boolean endRound() {
        staleRounds = fresh ? 0 : staleRounds + 1;
        fresh = false;
        return staleRounds >= STALE_ROUNDS_TO_STOP;
    }
}
