package dev.tandem.repograph.rank.file;

import dev.tandem.repograph.graph.TestNames;
import dev.tandem.repograph.index.Snapshot;
import dev.tandem.repograph.rank.Inquiry;
import dev.tandem.repograph.rank.Matches;
import dev.tandem.repograph.rank.model.Table;
import dev.tandem.repograph.rank.task.Zone;
import java.util.Arrays;
import java.util.List;

/** What a file's own tests say of it. They show its behaviour from outside, in the words that a report uses. */
final class TestedSignals {
    private TestedSignals() {}

    static void measure(Shortlist shortlist, Table<FileSignal> table) {
        Inquiry inquiry = shortlist.inquiry;
        Snapshot snapshot = inquiry.corpus().snapshot();
        List<int[]> own = Arrays.stream(shortlist.files)
                .mapToObj(file -> inquiry.corpus().isSource(file) ? TestNames.tests(snapshot, file) : new int[0])
                .toList();
        double[] scores = inquiry.matches()
                .within(own.stream().flatMapToInt(Arrays::stream).toArray())
                .scores(inquiry.words().weights(word -> inquiry.words().weight(word, Zone.TITLE)), Matches.Mix.ALL);
        table.fillShares(
                FileSignal.OWN_TEST_TITLE,
                row -> Arrays.stream(own.get(row))
                        .mapToDouble(test -> scores[test])
                        .max()
                        .orElse(0));
        table.fill(FileSignal.TESTS_NAMED_FOR_IT, row -> Math.min(1.5, shortlist.testVotes[shortlist.files[row]]));
    }
}
