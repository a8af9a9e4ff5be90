package dev.tandem.benchmarks.train;

import dev.tandem.benchmarks.localization.Case;
import dev.tandem.benchmarks.localization.Tally;
import dev.tandem.repograph.internal.rank.model.Table;
import java.util.BitSet;

/** One choice among measured candidates, with the rows of the right ones. */
public record Sample(Ranker ranker, Case of, Table<?> signals, BitSet right, Judge judge) {
    /** Turns the candidates' scores into the answer that a user would get, and tallies that. */
    @FunctionalInterface
    public interface Judge {
        void tally(double[] scores, Tally tally);
    }
}
