package dev.tandem.benchmarks.train;

import dev.tandem.benchmarks.localization.Case;
import dev.tandem.repograph.rank.model.Model;
import dev.tandem.repograph.rank.model.Order;
import dev.tandem.repograph.rank.model.Table;
import dev.tandem.repograph.rank.span.Piece;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * One choice among measured candidates, with the right answers.
 *
 * @param paths each candidate's file
 * @param pieces each candidate's lines, if the choice is among the pieces of one file
 */
public record Sample(Case of, Table<?> signals, BitSet right, List<String> paths, List<Piece> pieces) {
    public List<String> answer(Model model) {
        return Arrays.stream(Order.all(model.scores(signals)))
                .mapToObj(paths::get)
                .toList();
    }
}
