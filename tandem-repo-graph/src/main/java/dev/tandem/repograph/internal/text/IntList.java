package dev.tandem.repograph.internal.text;

import java.util.Arrays;

/** A growing list of ints, without boxing. */
public final class IntList {
    private int[] values = new int[4];
    private int size;

    public void add(int value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, 2 * size);
        }
        values[size++] = value;
    }

    /** Adds to the value at {@code index}, first growing the list with zeros to reach it. */
    public void increase(int index, int amount) {
        while (size <= index) {
            add(0);
        }
        values[index] += amount;
    }

    public int get(int index) {
        return values[index];
    }

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }

    public int[] toArray() {
        return Arrays.copyOf(values, size);
    }
}
