package dev.tandem.repograph.internal.bundle;

import dev.tandem.repograph.internal.rank.RankingContext;
import dev.tandem.repograph.internal.rank.model.Model;
import dev.tandem.repograph.internal.rank.span.Piece;
import dev.tandem.repograph.internal.rank.span.PieceMatches;
import dev.tandem.repograph.internal.rank.span.SpanSignals;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A piece of one of a bundle's files.
 *
 * @param inFile the probability that the work is in this piece, given that it is in the file
 * @param chance the same, given only the task
 */
record LikelyPiece(PieceMatches reading, int index, double inFile, double chance) {
    /** Every piece of a file. */
    static List<LikelyPiece> of(RankingContext context, PieceMatches reading, double chanceOfFile, Model model) {
        double[] chances = Model.chances(model.scores(SpanSignals.measure(context, reading)));
        return IntStream.range(0, chances.length)
                .mapToObj(index -> new LikelyPiece(reading, index, chances[index], chanceOfFile * chances[index]))
                .toList();
    }

    Piece piece() {
        return reading.pieces().get(index);
    }

    boolean isImports() {
        return reading.layout().isImports(piece().first(), piece().last());
    }

    int file() {
        return reading.file();
    }
}
