package dev.tandem.repograph.internal.rank.file;

import dev.tandem.repograph.internal.history.Timeline;
import dev.tandem.repograph.internal.rank.model.Table;
import dev.tandem.repograph.internal.rank.task.Zone;

/** What past commits say: which read like the task or are cited by it, and how often and how lately a file changed. */
final class HistorySignals {
    private HistorySignals() {}

    static void measure(Shortlist shortlist, Table<FileSignal> table) {
        int[] files = shortlist.files;
        Timeline timeline = shortlist.context.corpus().timeline();
        double[] titleVotes = shortlist.commitScores.vote(shortlist.context.weights(Zone.TITLE)).votes;

        table.fillShares(FileSignal.TITLE_LIFT, row -> shortlist.titleLift[files[row]]);

        table.fill(FileSignal.BEST_COMMIT, row -> shortlist.bestCommit[files[row]]);
        table.fill(FileSignal.TITLE_VOTES, row -> StrictMath.log1p(2 * titleVotes[files[row]]));
        table.fill(FileSignal.CITED, row -> shortlist.cited[files[row]]);
        table.fillCentred(FileSignal.CHURN, row -> StrictMath.log1p(timeline.churn(files[row])));
        table.fillCentred(FileSignal.IDLENESS, row -> StrictMath.log1p(timeline.idleness(files[row])));
    }
}
