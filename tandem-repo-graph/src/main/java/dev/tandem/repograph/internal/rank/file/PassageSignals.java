package dev.tandem.repograph.internal.rank.file;

import dev.tandem.repograph.internal.rank.model.Table;
import dev.tandem.repograph.internal.rank.span.PieceMatches;
import java.util.List;

/** What only a file's own text can tell: its best passage, and the phrases that it shares with the task. */
final class PassageSignals {
    private PassageSignals() {}

    static void measure(Shortlist shortlist, List<PieceMatches> pieceMatches, Table<FileSignal> table) {
        double[] weights = shortlist.commitScores.withoutJargon(shortlist.context.weights());
        double[] best = new double[pieceMatches.size()];
        double[] bestLogic = new double[pieceMatches.size()];
        for (int row = 0; row < pieceMatches.size(); row++) {
            double[] scores = pieceMatches.get(row).scores(weights);
            for (int piece = 0; piece < scores.length; piece++) {
                int branches = pieceMatches.get(row).layout().branches(piece);
                best[row] = Math.max(best[row], scores[piece]);
                bestLogic[row] = Math.max(bestLogic[row], scores[piece] * Math.sqrt(Math.sqrt(branches)));
            }
        }
        table.fillShares(FileSignal.BEST_PIECE, row -> best[row]);
        table.fillShares(FileSignal.BEST_LOGIC_PIECE, row -> bestLogic[row]);
        table.fillShares(FileSignal.TITLE_PHRASES, row -> pieceMatches.get(row).titlePhrases());
        table.fill(
                FileSignal.MESSAGE,
                row -> StrictMath.log1p(pieceMatches.get(row).message()));
    }
}
