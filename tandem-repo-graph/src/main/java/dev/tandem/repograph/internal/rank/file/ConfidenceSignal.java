package dev.tandem.repograph.internal.rank.file;

import dev.tandem.repograph.internal.rank.model.Signal;
import dev.tandem.repograph.internal.rank.model.Table;

/** What turns a file's share of the scores into the probability that the work changes it. */
public enum ConfidenceSignal implements Signal {
    BIAS,
    LOG_ODDS;

    /** No file is surer than this, since the right one may not be among those that match. */
    private static final double MAX_SHARE = 0.995;

    /** Two candidates: that the file is changed, and that it is not. */
    public static Table<ConfidenceSignal> measure(double share) {
        double bounded = Math.min(MAX_SHARE, Math.max(Double.MIN_NORMAL, share));
        Table<ConfidenceSignal> table = new Table<>(2, values().length);
        table.set(BIAS, 0, 1);
        table.set(LOG_ODDS, 0, StrictMath.log(bounded / (1 - bounded)));
        return table;
    }
}
