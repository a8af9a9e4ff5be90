package dev.tandem.repograph.internal.rank.file;

import dev.tandem.repograph.internal.rank.Corpus;
import dev.tandem.repograph.internal.rank.RankingContext;
import dev.tandem.repograph.internal.rank.model.Table;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the source beside a file says of it: a report tells the right package more surely than the right file. */
final class FolderSignals {
    /** Files with no score that every folder is taken to have, so that a lone file does not vouch for itself. */
    private static final int DOUBT = 2;

    private static final double MIN_CHURN = 0.1;

    private record Folder(int size, double meanText, double meanChurn) {}

    private FolderSignals() {}

    static void measure(Shortlist shortlist, Table<FileSignal> table) {
        RankingContext inquiry = shortlist.inquiry;
        Map<String, Folder> known = new HashMap<>();
        List<Folder> folders = Arrays.stream(shortlist.files)
                .mapToObj(file -> RepoPaths.parent(inquiry.corpus().snapshot().path(file)))
                .map(path -> known.computeIfAbsent(path, same -> folder(inquiry, same)))
                .toList();
        table.fillShares(FileSignal.FOLDER_TEXT, row -> folders.get(row).meanText());
        table.fillCentred(
                FileSignal.FOLDER_SIZE, row -> StrictMath.log1p(folders.get(row).size()));
        table.fillCentred(
                FileSignal.FOLDER_CHURN,
                row -> StrictMath.log(MIN_CHURN + folders.get(row).meanChurn()));
    }

    private static Folder folder(RankingContext inquiry, String path) {
        Corpus corpus = inquiry.corpus();
        int count = 0;
        double text = 0;
        double churn = 0;
        for (int file : corpus.snapshot().paths().directlyIn(path)) {
            if (corpus.isSource(file)) {
                count++;
                text += inquiry.textScores()[file];
                churn += corpus.timeline().churn(file);
            }
        }
        return new Folder(count, text / (count + DOUBT), churn / Math.max(1, count));
    }
}
