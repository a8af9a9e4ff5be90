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
 * @param heart the likeliest of them
 * @param chance that the work is on these lines, given that it is in this file
 */
public record Stretch(int first, int last, Piece heart, double chance) {
    private static final Model MODEL = ModelFile.load("spans", SpanSignal.values());

    /** A neighbouring piece is taken in only if it adds more chance than this for each of its lines. */
    private static final double PRICE_OF_LINE = 0.0008;

    /** The best stretches of a file, which do not overlap. */
    public static List<Stretch> best(RankingContext inquiry, Reading reading, int count) {
        return best(reading.pieces(), MODEL.scores(SpanSignals.measure(inquiry, reading)), count);
    }

    public static List<Stretch> best(List<Piece> pieces, double[] scores, int count) {
        double[] chances = Model.chances(scores);
        boolean[] taken = new boolean[pieces.size()];
        List<Stretch> stretches = new ArrayList<>();
        while (stretches.size() < count) {
            Optional<Stretch> next = next(pieces, chances, taken);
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

    private static Optional<Stretch> next(List<Piece> pieces, double[] chances, boolean[] taken) {
        Optional<Stretch> best = Optional.empty();
        double bestGain = Double.NEGATIVE_INFINITY;
        for (int from = 0; from < pieces.size(); from++) {
            int first = pieces.get(from).first();
            int heart = from;
            double chance = 0;
            for (int to = from;
                    to < pieces.size() && !taken[to] && pieces.get(to).last() - first < Piece.MAX_LINES;
                    to++) {
                chance += chances[to];
                heart = chances[to] > chances[heart] ? to : heart;
                int extraLines =
                        pieces.get(to).last() - first + 1 - pieces.get(heart).lines();
                double gain = chance - PRICE_OF_LINE * extraLines;
                if (gain > bestGain) {
                    bestGain = gain;
                    best = Optional.of(new Stretch(first, pieces.get(to).last(), pieces.get(heart), chance));
                }
            }
        }
        return best;
    }
}
