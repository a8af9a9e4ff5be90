package dev.tandem.repograph.internal.history;

/** Lines from 1, both ends included. */
public record LineRange(int first, int last) {
    public boolean overlaps(int from, int to) {
        return first <= to && from <= last;
    }
}
