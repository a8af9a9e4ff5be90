package dev.tandem.repograph.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.repograph.internal.scan.ContentKey;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SegmentTest {
    private static final int TERM = 7;

    @Test
    void readsOnlyTheTermsOwnPostings() {
        assertThat(bodyCounts(withPostingsBetween(0, 2))).containsExactly(3);
        assertThat(bodyCounts(withPostingsBetween(2, 4))).containsExactly(5);
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "2, 0", "-1, 2", "2, 5"})
    void postingsThatLeaveTheirBoundsAreDamage(int start, int end) {
        assertThatThrownBy(() -> bodyCounts(withPostingsBetween(start, end))).isInstanceOf(CorruptIndexException.class);
    }

    /** One document and one term, over a block of two postings of two bytes each. */
    private static Segment withPostingsBetween(int start, int end) {
        ContentKey key = ContentKey.of(new byte[0], "text");
        Output out = new Output().int32(1).int32(Segment.hint(key));
        new Document(key, 8, 0, new Document.Counts(0, 0, 0, 0), false, "", ByteBuffer.allocate(0)).write(out);
        out.int32(1).int32(TERM).int32(start).int32(end);
        out.block(new Output().varint(0).varint(2 * 3).varint(0).varint(2 * 5));
        return new Segment(out.toBuffer());
    }

    private static List<Integer> bodyCounts(Segment segment) {
        List<Integer> counts = new ArrayList<>();
        segment.postings(TERM, (document, bodyCount, nameCount) -> counts.add(bodyCount));
        return counts;
    }
}
