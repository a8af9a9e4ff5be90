package dev.tandem.repograph.internal.rank.file;

import dev.tandem.repograph.internal.history.Timeline;
import dev.tandem.repograph.internal.rank.model.Order;
import dev.tandem.repograph.internal.rank.model.Table;
import dev.tandem.repograph.internal.rank.task.Zone;
import java.util.Arrays;

/** What past commits say: which read like the task or are cited by it, and how often and how lately a file changed. */
final class HistorySignals {
    private static final int TESTS = 5;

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
        followTests(shortlist, timeline, table);
    }

    /** A report's example often reads like an old test, whose commits lead to the code that it tests. */
    private static void followTests(Shortlist shortlist, Timeline timeline, Table<FileSignal> table) {
        double[] scores = shortlist.context.textScores();
        int[] tests = Order.top(
                scores, TESTS, file -> shortlist.context.snapshot().role(file).isTesting());
        for (int test : tests) {
            int[] commits = timeline.commits(test).toArray();
            double weight = StrictMath.pow(scores[test] / scores[tests[0]], 4) / (commits.length + 1);
            for (int commit : commits) {
                int[] files = timeline.files(commit);
                Arrays.stream(files)
                        .filter(file -> file != test && shortlist.row(file) >= 0)
                        .forEach(file -> table.add(
                                FileSignal.CHANGED_WITH_TESTS,
                                shortlist.row(file),
                                weight / Math.sqrt(files.length - 1.0)));
            }
        }
    }
}
