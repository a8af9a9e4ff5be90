package dev.tandem.repograph.internal.store;

import dev.tandem.repograph.internal.scan.ContentKey;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Immutable documents with their postings, in one array that is the same in memory and on disk:
 *
 * <pre>
 * int32 n, n × int32      the start of each document's hash, so that a cache can be searched without loading it
 * n × document
 * int32 t, t × int32      the terms, ascending
 * (t + 1) × int32         where each term's postings start
 * block of postings       varints: document gap, 2 × body count + (1 if a name count follows), [name count]
 * </pre>
 *
 * A segment knows contents, not paths, so it serves any state of any worktree.
 */
public final class Segment {
    /** Receives the number of a document or file that holds a term, with its counts in the text and in names. */
    @FunctionalInterface
    public interface PostingSink {
        void accept(int document, int bodyCount, int nameCount);
    }

    private final ByteBuffer bytes;
    private final List<Document> documents = new ArrayList<>();
    private final int[] terms;
    private final IntBuffer starts;
    private final ByteBuffer postings;
    private @Nullable String name;

    Segment(ByteBuffer bytes) {
        this.bytes = bytes;
        Input in = new Input(bytes);
        int count = in.int32();
        in.raw(count * Integer.BYTES);
        for (int i = 0; i < count; i++) {
            documents.add(Document.read(in));
        }
        int termCount = in.int32();
        terms = in.int32s(termCount);
        starts = in.raw((termCount + 1) * Integer.BYTES).asIntBuffer();
        postings = in.block();
    }

    static int hint(ContentKey key) {
        return (int) key.a();
    }

    public List<Document> documents() {
        return documents;
    }

    public void postings(int term, PostingSink sink) {
        int index = Arrays.binarySearch(terms, term);
        if (index >= 0) {
            postingsAt(index, sink);
        }
    }

    int termCount() {
        return terms.length;
    }

    int termAt(int index) {
        return terms[index];
    }

    void postingsAt(int index, PostingSink sink) {
        Input in = new Input(postings, starts.get(index), starts.get(index + 1));
        int count = documents.size();
        for (int document = 0; in.hasMore(); ) {
            document += in.index(count - document);
            int body = in.varint();
            sink.accept(document, body >>> 1, (body & 1) == 0 ? 0 : in.varint());
        }
    }

    ByteBuffer bytes() {
        return bytes.slice();
    }

    int byteSize() {
        return bytes.remaining();
    }

    /** A file name that depends on the content alone. */
    synchronized String fileName() {
        if (name == null) {
            name = ChecksummedFile.nameFor(bytes, ".segment");
        }
        return name;
    }
}
