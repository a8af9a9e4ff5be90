package dev.tandem.repograph.internal.result;

import dev.tandem.repograph.MatchedLine;
import java.util.List;
import java.util.stream.Stream;

/** All that one answer says of what it may be missing. */
public record Caveats(List<String> gaps, List<MatchedLine> mentions) {
    public static final Caveats NONE = new Caveats(List.of(), List.of());

    public Caveats plus(List<String> moreGaps) {
        return new Caveats(Stream.concat(gaps.stream(), moreGaps.stream()).toList(), mentions);
    }
}
