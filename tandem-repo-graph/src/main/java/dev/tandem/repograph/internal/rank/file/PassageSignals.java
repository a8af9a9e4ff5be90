package dev.tandem.repograph.internal.rank.file;

import dev.tandem.repograph.internal.rank.model.Table;
import dev.tandem.repograph.internal.rank.span.Reading;
import java.util.List;

/** What only a file's own text can tell: its best passage, and the phrases that it shares with the task. */
final class PassageSignals {
    private PassageSignals() {}

    static void measure(Shortlist shortlist, List<Reading> readings, Table<FileSignal> table) {
        double[] weights = shortlist.precedents.withoutJargon(shortlist.inquiry.weights());
        double[] best = new double[readings.size()];
        double[] bestLogic = new double[readings.size()];
        for (int row = 0; row < readings.size(); row++) {
            double[] scores = readings.get(row).scores(weights);
            for (int piece = 0; piece < scores.length; piece++) {
                int branches = readings.get(row).layout().branches(piece);
                best[row] = Math.max(best[row], scores[piece]);
                bestLogic[row] = Math.max(bestLogic[row], scores[piece] * Math.sqrt(Math.sqrt(branches)));
            }
        }
        table.fillShares(FileSignal.BEST_PIECE, row -> best[row]);
        table.fillShares(FileSignal.BEST_LOGIC_PIECE, row -> bestLogic[row]);
        table.fillShares(FileSignal.TITLE_PHRASES, row -> readings.get(row).titlePhrases());
        table.fill(FileSignal.MESSAGE, row -> StrictMath.log1p(readings.get(row).message()));
    }
}
