package dev.tandem.repograph.internal.rank.span;

import dev.tandem.repograph.internal.rank.RankingContext;
import dev.tandem.repograph.internal.rank.model.Model;
import dev.tandem.repograph.internal.rank.model.ModelFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Adjacent pieces that are worth reading together.
 *
 * @param best the piece with the highest score
 * @param chance that the work is on these lines, given that it is in this file
 */
public record RankedSpan(int first, int last, Piece best, double chance) {
    private static final Model MODEL = ModelFile.load("spans", SpanSignal.values());

    /** A neighbouring piece is taken in only if it adds more chance than this for each of its lines. */
    private static final double MIN_CHANCE_PER_LINE = 0.0008;

    /** The best stretches of a file, which do not overlap. */
    public static List<RankedSpan> best(RankingContext context, PieceMatches reading, int count) {
        return best(reading.pieces(), MODEL.scores(SpanSignals.measure(context, reading)), count);
    }

    public static List<RankedSpan> best(List<Piece> pieces, double[] scores, int count) {
        double[] chances = Model.chances(scores);
        boolean[] taken = new boolean[pieces.size()];
        List<RankedSpan> stretches = new ArrayList<>();
        while (stretches.size() < count) {
            Optional<RankedSpan> next = next(pieces, chances, taken);
            if (next.isEmpty()) {
                break;
            }
            stretches.add(next.get());
            for (int i = 0; i < taken.length; i++) {
                taken[i] |= pieces.get(i).first() >= next.get().first()
                        && pieces.get(i).last() <= next.get().last();
            }
        }
        return stretches;
    }

    private static Optional<RankedSpan> next(List<Piece> pieces, double[] chances, boolean[] taken) {
        Optional<RankedSpan> best = Optional.empty();
        double bestGain = Double.NEGATIVE_INFINITY;
        for (int from = 0; from < pieces.size(); from++) {
            int first = pieces.get(from).first();
            int top = from;
            double chance = 0;
            for (int to = from;
                    to < pieces.size() && !taken[to] && pieces.get(to).last() - first < Piece.MAX_LINES;
                    to++) {
                chance += chances[to];
                top = chances[to] > chances[top] ? to : top;
                int extraLines =
                        pieces.get(to).last() - first + 1 - pieces.get(top).lines();
                double gain = chance - MIN_CHANCE_PER_LINE * extraLines;
                if (gain > bestGain) {
                    bestGain = gain;
                    best = Optional.of(new RankedSpan(first, pieces.get(to).last(), pieces.get(top), chance));
                }
            }
        }
        return best;
    }
}
