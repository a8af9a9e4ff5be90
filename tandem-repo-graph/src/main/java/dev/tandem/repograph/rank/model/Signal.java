package dev.tandem.repograph.rank.model;

/** One number that is known of each candidate. Implemented by enums, whose order numbers the signals. */
public interface Signal {
    String name();

    int ordinal();

    /** This signal's entry in a row. */
    default double in(double[] row) {
        return row[ordinal()];
    }
}
