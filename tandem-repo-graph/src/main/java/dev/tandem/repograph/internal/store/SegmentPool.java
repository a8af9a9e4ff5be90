package dev.tandem.repograph.internal.store;

import dev.tandem.repograph.internal.scan.ContentKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The segments that a graph has at hand. Contents that no file has any more stay for a while, so that undoing an edit
 * or switching back to a branch parses nothing. Not safe for many threads.
 */
public final class SegmentPool {
    private static final int SMALL_SEGMENT_BYTES = 256 << 10;
    private static final int MAX_SMALL_SEGMENTS = 16;
    private static final int MIN_SPARE_DOCUMENTS = 1000;

    /** Where a document lies. */
    public record Place(Segment segment, int index) {
        public Document document() {
            return segment.documents().get(index);
        }
    }

    private final List<Segment> segments = new ArrayList<>();
    private final Map<ContentKey, Place> places = new HashMap<>();

    public void addAll(List<Segment> more) {
        for (Segment segment : more) {
            segments.add(segment);
            for (int i = 0; i < segment.documents().size(); i++) {
                places.put(segment.documents().get(i).key(), new Place(segment, i));
            }
        }
    }

    public @Nullable Place find(ContentKey key) {
        return places.get(key);
    }

    public List<Segment> segments() {
        return List.copyOf(segments);
    }

    /** Merges the small segments that updates leave, once there are many. */
    public void mergeSmall() {
        Predicate<Segment> small = segment -> segment.byteSize() < SMALL_SEGMENT_BYTES;
        if (segments.stream().filter(small).count() > MAX_SMALL_SEGMENTS) {
            rewrite(small, key -> true);
        }
    }

    /** Whether unused documents have come to outnumber those in use. */
    public boolean isCluttered(int used) {
        return places.size() - used > Math.max(used, MIN_SPARE_DOCUMENTS);
    }

    /** Rewrites the segments of which more than a quarter is unused. */
    public void sweep(Set<ContentKey> used) {
        rewrite(
                segment -> 4
                                * segment.documents().stream()
                                        .filter(document -> !used.contains(document.key()))
                                        .count()
                        > segment.documents().size(),
                used::contains);
    }

    private void rewrite(Predicate<Segment> which, Predicate<ContentKey> keep) {
        SegmentBuilder builder = new SegmentBuilder();
        List<Segment> old = segments.stream().filter(which).toList();
        old.forEach(segment -> builder.addAll(segment, keep));
        List<Segment> rewritten = builder.finish();
        segments.removeAll(old);
        places.values().removeIf(place -> old.contains(place.segment()));
        addAll(rewritten);
    }
}
