package dev.tandem.repograph.rank.file;

import dev.tandem.repograph.history.Timeline;
import dev.tandem.repograph.index.Snapshot;
import dev.tandem.repograph.rank.model.Table;
import dev.tandem.repograph.rank.task.Words;
import dev.tandem.repograph.rank.task.Zone;
import dev.tandem.repograph.text.IntList;
import java.util.Arrays;

/** What past commits say: which read like the task, how often a file changes, and with what. */
final class HistorySignals {
    private static final double RECENT_HALF_LIFE = 400;
    private static final double LATEST_HALF_LIFE = 25;

    /** Keeps one shared commit from looking like a habit. */
    private static final double DOUBT = 3;

    private final Shortlist shortlist;
    private final Snapshot snapshot;
    private final Timeline timeline;
    private final int[] files;
    private final Table<FileSignal> table;

    HistorySignals(Shortlist shortlist, Table<FileSignal> table) {
        this.shortlist = shortlist;
        this.table = table;
        snapshot = shortlist.inquiry.corpus().snapshot();
        timeline = shortlist.inquiry.corpus().timeline();
        files = shortlist.files;
    }

    void measure() {
        Words words = shortlist.inquiry.words();
        Votes votes = shortlist.votes;
        Votes titleVotes = new Votes(
                shortlist.inquiry,
                words.weights(word -> words.weight(word, Zone.TITLE) + words.weight(word, Zone.VARIANT) / 2));
        table.fill(FileSignal.VOTES, row -> StrictMath.log1p(2 * votes.sums[files[row]]));
        table.fill(FileSignal.TITLE_VOTES, row -> StrictMath.log1p(2 * titleVotes.sums[files[row]]));
        table.fill(FileSignal.BEST_COMMIT, row -> votes.bests[files[row]]);
        table.fillShares(
                FileSignal.VOTES_PER_COMMIT,
                row -> votes.sums[files[row]]
                        / (DOUBT + timeline.commits(files[row]).size()));
        table.fillCentred(
                FileSignal.COMMITS,
                row -> StrictMath.log1p(timeline.commits(files[row]).size()));
        table.fill(FileSignal.RECENT_COMMITS, row -> StrictMath.log1p(timeline.churn(files[row], RECENT_HALF_LIFE)));
        table.fill(FileSignal.LATEST_COMMITS, row -> StrictMath.log1p(timeline.churn(files[row], LATEST_HALF_LIFE)));
        table.fillCentred(FileSignal.TESTED_COMMITS, row -> StrictMath.log1p(testedCommits(files[row])));
        for (int row = 0; row < shortlist.leaders(); row++) {
            spread(files[row], shortlist.leaderWeight(row), FileSignal.CHANGES_WITH_LEADERS);
        }
        for (int test : shortlist.tests) {
            spread(test, shortlist.testWeight(test), FileSignal.CHANGES_WITH_TESTS);
        }
    }

    /** Commits that also changed a test changed behaviour, as a fix does. Small ones say more about each file. */
    private double testedCommits(int file) {
        IntList commits = timeline.commits(file);
        double sum = 0;
        for (int i = 0; i < commits.size(); i++) {
            int[] changed = timeline.files(commits.get(i));
            if (Arrays.stream(changed).anyMatch(each -> snapshot.role(each).isTesting())) {
                sum += 2.0 / changed.length;
            }
        }
        return sum;
    }

    private void spread(int from, double weight, FileSignal signal) {
        IntList commits = timeline.commits(from);
        for (int i = 0; i < commits.size(); i++) {
            for (int file : timeline.files(commits.get(i))) {
                int row = file == from ? -1 : shortlist.row(file);
                if (row >= 0) {
                    table.add(signal, row, weight / (DOUBT + commits.size()));
                }
            }
        }
    }
}
