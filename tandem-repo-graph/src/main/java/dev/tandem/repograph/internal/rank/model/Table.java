package dev.tandem.repograph.internal.rank.model;

import java.util.function.IntToDoubleFunction;

/** The signals of some candidates, a row for each. */
public final class Table<S extends Signal> {
    private final double[][] rows;

    public Table(int candidates, int signals) {
        rows = new double[candidates][signals];
    }

    public void set(S signal, int row, double value) {
        rows[row][signal.ordinal()] = value;
    }

    public void set(S signal, int row, boolean holds) {
        set(signal, row, holds ? 1 : 0);
    }

    public void add(S signal, int row, double value) {
        rows[row][signal.ordinal()] += value;
    }

    public void raise(S signal, int row, double value) {
        set(signal, row, Math.max(get(signal, row), value));
    }

    public double get(S signal, int row) {
        return rows[row][signal.ordinal()];
    }

    public void fill(S signal, IntToDoubleFunction valueOfRow) {
        for (int row = 0; row < rows.length; row++) {
            set(signal, row, valueOfRow.applyAsDouble(row));
        }
    }

    /** Fills with values as a share of the largest, which makes them alike across tasks and repositories. */
    public void fillShares(S signal, IntToDoubleFunction valueOfRow) {
        fill(signal, valueOfRow);
        double[] shares = shares(signal);
        fill(signal, row -> shares[row]);
    }

    /** Each row's value as a share of the largest. */
    public double[] shares(S signal) {
        double max = 0;
        for (int row = 0; row < rows.length; row++) {
            max = Math.max(max, get(signal, row));
        }
        double[] shares = new double[rows.length];
        for (int row = 0; max > 0 && row < rows.length; row++) {
            shares[row] = get(signal, row) / max;
        }
        return shares;
    }

    /** Fills with values less their mean. */
    public void fillCentred(S signal, IntToDoubleFunction valueOfRow) {
        fill(signal, valueOfRow);
        double sum = 0;
        for (int row = 0; row < rows.length; row++) {
            sum += get(signal, row);
        }
        double mean = sum / Math.max(1, rows.length);
        fill(signal, row -> get(signal, row) - mean);
    }

    public int size() {
        return rows.length;
    }

    /** Not a copy. */
    public double[] row(int row) {
        return rows[row];
    }
}
