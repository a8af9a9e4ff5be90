package dev.tandem.repograph.internal.rank.file;

import dev.tandem.repograph.internal.rank.Corpus;
import dev.tandem.repograph.internal.rank.RankingContext;
import dev.tandem.repograph.internal.rank.model.Table;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Signals from a file's folder. A report identifies the right package more reliably than the right file. */
final class FolderSignals {
    /** Files with no score that are added to every folder, so that a lone file's score does not count twice. */
    private static final int SMOOTHING = 2;

    private static final double MIN_CHURN = 0.1;

    private record Folder(int size, double meanText, double meanChurn) {}

    private FolderSignals() {}

    static void measure(Shortlist shortlist, Table<FileSignal> table) {
        RankingContext context = shortlist.context;
        Map<String, Folder> known = new HashMap<>();
        List<Folder> folders = Arrays.stream(shortlist.files)
                .mapToObj(file -> RepoPaths.parent(context.snapshot().path(file)))
                .map(path -> known.computeIfAbsent(path, same -> folder(context, same)))
                .toList();
        table.fillShares(FileSignal.FOLDER_TEXT, row -> folders.get(row).meanText());
        table.fillCentred(
                FileSignal.FOLDER_SIZE, row -> StrictMath.log1p(folders.get(row).size()));
        table.fillCentred(
                FileSignal.FOLDER_CHURN,
                row -> StrictMath.log(MIN_CHURN + folders.get(row).meanChurn()));
    }

    private static Folder folder(RankingContext context, String path) {
        Corpus corpus = context.corpus();
        int count = 0;
        double text = 0;
        double churn = 0;
        for (int file : corpus.snapshot().paths().directlyIn(path)) {
            if (corpus.isSource(file) || corpus.isResource(file)) {
                count++;
                text += context.textScores()[file];
                churn += corpus.timeline().churn(file);
            }
        }
        return new Folder(count, text / (count + SMOOTHING), churn / Math.max(1, count));
    }
}
