package dev.tandem.repograph.internal.language.data;

import dev.tandem.repograph.internal.language.facts.ByteRange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Collects byte ranges in any order. */
final class Ranges {
    private final List<ByteRange> ranges = new ArrayList<>();

    void add(int start, int end) {
        if (start < end) {
            ranges.add(new ByteRange(start, end));
        }
    }

    /** The ranges, sorted, with those that touch joined. */
    List<ByteRange> merged() {
        ranges.sort(Comparator.comparingInt(ByteRange::start));
        List<ByteRange> merged = new ArrayList<>();
        for (ByteRange range : ranges) {
            int last = merged.size() - 1;
            if (last < 0 || merged.get(last).end() < range.start()) {
                merged.add(range);
            } else if (merged.get(last).end() < range.end()) {
                merged.set(last, new ByteRange(merged.get(last).start(), range.end()));
            }
        }
        return List.copyOf(merged);
    }
}
