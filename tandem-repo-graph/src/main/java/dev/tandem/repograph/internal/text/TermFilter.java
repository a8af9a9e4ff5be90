package dev.tandem.repograph.internal.text;

/** Passes every term of a set, and about one in 16,000 others for each term in it. Immutable. */
public final class TermFilter {
    private static final int BITS = 14;

    private final boolean[] passes = new boolean[1 << BITS];

    public TermFilter(TermTable terms) {
        for (int number = 0; number < terms.size(); number++) {
            passes[slot(terms.term(number))] = true;
        }
    }

    /** The first position from this one whose term passes; the array's length if none does. */
    int next(int[] terms, int from) {
        int at = from;
        while (at < terms.length && !passes[slot(terms[at])]) {
            at++;
        }
        return at;
    }

    private static int slot(int term) {
        return term & ((1 << BITS) - 1);
    }
}
