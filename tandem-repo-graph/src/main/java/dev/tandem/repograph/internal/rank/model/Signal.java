package dev.tandem.repograph.internal.rank.model;

/** One number that is known of each candidate. Implemented by enums, whose order numbers the signals. */
public interface Signal {
    String name();

    int ordinal();

    /** Whether it is evidence for a candidate, so that training must not give it a negative weight. */
    default boolean isEvidence() {
        return false;
    }

    /** This signal's entry in a row. */
    default double in(double[] row) {
        return row[ordinal()];
    }
}
