package dev.tandem.repograph.internal.text;

import java.util.Arrays;

/** Numbers distinct terms from 0 in the order in which they come, without boxing. */
public final class TermTable {
    public static final int ABSENT = -1;

    private int[] terms = new int[16];
    private int[] slots = new int[64];
    private int size;

    /** The term's number, which is {@link #size()} before the call if it is new. */
    public int add(int term) {
        int slot = slot(term);
        if (slots[slot] != 0) {
            return slots[slot] - 1;
        }
        if (size == terms.length) {
            terms = Arrays.copyOf(terms, 2 * size);
            slots = new int[8 * size];
            for (int i = 0; i < size; i++) {
                slots[slot(terms[i])] = i + 1;
            }
            slot = slot(term);
        }
        terms[size] = term;
        slots[slot] = ++size;
        return size - 1;
    }

    /** The term's number, or {@link #ABSENT}. */
    public int find(int term) {
        return slots[slot(term)] - 1;
    }

    public int term(int number) {
        return terms[number];
    }

    public int size() {
        return size;
    }

    private int slot(int term) {
        int mask = slots.length - 1;
        int slot = (term * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(mask);
        while (slots[slot] != 0 && terms[slots[slot] - 1] != term) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
