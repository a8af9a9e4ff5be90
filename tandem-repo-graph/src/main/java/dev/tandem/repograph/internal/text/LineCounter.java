package dev.tandem.repograph.internal.text;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The lines of a text, by the offsets of its characters. */
public final class LineCounter {
    private final int[] lineEnds;

    public LineCounter(String text) {
        lineEnds = IntStream.range(0, text.length())
                .filter(at -> text.charAt(at) == '\n')
                .toArray();
    }

    /** From 1. */
    public int lineAt(int offset) {
        int found = Arrays.binarySearch(lineEnds, offset);
        return found >= 0 ? found + 1 : -found;
    }
}
