package dev.tandem.repograph.internal.store;

import dev.tandem.repograph.internal.scan.ContentKey;
import dev.tandem.repograph.internal.text.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** Gathers documents into segments, starting a new one whenever the last is full. For one thread. */
public final class SegmentBuilder {
    /** Bounds the memory that a builder takes, at about 30 bytes a posting. */
    private static final int FULL_POSTINGS = 1 << 19;

    private static final int RADIX_BITS = 11;

    private final List<Segment> finished = new ArrayList<>();
    private final List<Document> documents = new ArrayList<>();
    private final IntList terms = new IntList();
    private final IntList owners = new IntList();
    private final IntList bodyCounts = new IntList();
    private final IntList nameCounts = new IntList();

    /** Starts a document. Its postings follow. */
    public void add(Document document) {
        flushIfFull();
        documents.add(document);
    }

    /** Says, once for each term, how often the latest document holds it. */
    public void posting(int term, int bodyCount, int nameCount) {
        posting(term, documents.size() - 1, bodyCount, nameCount);
    }

    private void posting(int term, int document, int bodyCount, int nameCount) {
        terms.add(term);
        owners.add(document);
        bodyCounts.add(bodyCount);
        nameCounts.add(nameCount);
    }

    /** Copies the wanted documents of another segment. */
    void addAll(Segment segment, Predicate<ContentKey> wanted) {
        flushIfFull();
        int[] renumbered = new int[segment.documents().size()];
        for (int i = 0; i < renumbered.length; i++) {
            Document document = segment.documents().get(i);
            renumbered[i] = wanted.test(document.key()) ? documents.size() : -1;
            if (renumbered[i] >= 0) {
                documents.add(document);
            }
        }
        for (int i = 0; i < segment.termCount(); i++) {
            int term = segment.termAt(i);
            segment.postingsAt(i, (document, bodyCount, nameCount) -> {
                if (renumbered[document] >= 0) {
                    posting(term, renumbered[document], bodyCount, nameCount);
                }
            });
        }
    }

    public List<Segment> finish() {
        if (!documents.isEmpty()) {
            flush();
        }
        return finished;
    }

    private void flushIfFull() {
        if (terms.size() >= FULL_POSTINGS) {
            flush();
        }
    }

    private void flush() {
        Output out = new Output();
        out.int32(documents.size());
        documents.forEach(document -> out.int32(Segment.hint(document.key())));
        documents.forEach(document -> document.write(out));

        IntList distinct = new IntList();
        Output starts = new Output();
        Output postings = new Output();
        int previous = 0;
        for (int i : byTerm()) {
            if (distinct.size() == 0 || distinct.get(distinct.size() - 1) != terms.get(i)) {
                distinct.add(terms.get(i));
                starts.int32(postings.size());
                previous = 0;
            }
            postings.varint(owners.get(i) - previous);
            previous = owners.get(i);
            postings.varint(2 * bodyCounts.get(i) + Math.min(1, nameCounts.get(i)));
            if (nameCounts.get(i) > 0) {
                postings.varint(nameCounts.get(i));
            }
        }
        starts.int32(postings.size());
        out.int32(distinct.size());
        Arrays.stream(distinct.toArray()).forEach(out::int32);
        out.raw(starts.toBuffer());
        out.block(postings.toBuffer());

        finished.add(new Segment(out.toBuffer()));
        documents.clear();
        List.of(terms, owners, bodyCounts, nameCounts).forEach(IntList::clear);
    }

    /** The postings' positions, ordered by term. A radix sort is stable, so each term's documents stay ascending. */
    private int[] byTerm() {
        int[] order = new int[terms.size()];
        int[] next = new int[order.length];
        Arrays.setAll(order, i -> i);
        for (int shift = 0; shift < Integer.SIZE; shift += RADIX_BITS) {
            int[] starts = new int[(1 << RADIX_BITS) + 1];
            for (int i = 0; i < order.length; i++) {
                starts[digit(i, shift) + 1]++;
            }
            for (int digit = 1; digit < starts.length; digit++) {
                starts[digit] += starts[digit - 1];
            }
            for (int i : order) {
                next[starts[digit(i, shift)]++] = i;
            }
            int[] swap = order;
            order = next;
            next = swap;
        }
        return order;
    }

    private int digit(int posting, int shift) {
        return ((terms.get(posting) ^ Integer.MIN_VALUE) >>> shift) & ((1 << RADIX_BITS) - 1);
    }
}
