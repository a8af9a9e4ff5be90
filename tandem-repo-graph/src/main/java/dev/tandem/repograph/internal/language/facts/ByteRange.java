package dev.tandem.repograph.internal.language.facts;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** A range of a file's normalized UTF-8 text; {@code end} is exclusive. */
public record ByteRange(int start, int end) {
    /** Those of the sorted, disjoint ranges that overlap this one. */
    public static List<ByteRange> overlapping(List<ByteRange> ranges, int start, int end) {
        int found =
                Collections.binarySearch(ranges, new ByteRange(start, start), Comparator.comparingInt(ByteRange::end));
        int first = found < 0 ? -found - 1 : found + 1;
        int last = first;
        while (last < ranges.size() && ranges.get(last).start() < end) {
            last++;
        }
        return ranges.subList(first, last);
    }
}
