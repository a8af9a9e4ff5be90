package dev.tandem.repograph.internal.text;

import java.util.ArrayList;
import java.util.List;

/** Which of some short texts hold each term. Filled by one thread, and only then shared. */
public final class InvertedIndex {
    private static final IntList NONE = new IntList();

    private final TermTable terms = new TermTable();
    private final List<IntList> holders = new ArrayList<>();

    /** Ids must not fall from one call to the next. */
    public void add(int id, int[] termsOfText) {
        for (int term : termsOfText) {
            int number = terms.add(term);
            if (number == holders.size()) {
                holders.add(new IntList());
            }
            IntList ids = holders.get(number);
            if (ids.size() == 0 || ids.get(ids.size() - 1) != id) {
                ids.add(id);
            }
        }
    }

    /** Ascending. Not to be changed. */
    public IntList holders(int term) {
        int number = terms.find(term);
        return number == TermTable.ABSENT ? NONE : holders.get(number);
    }
}
