package dev.tandem.repograph.internal.store;

import dev.tandem.repograph.internal.scan.ContentKey;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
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
    private final IntBuffer terms;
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
        terms = in.raw(termCount * Integer.BYTES).asIntBuffer();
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
        int low = 0;
        int high = terms.limit() - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            if (terms.get(middle) == term) {
                postingsAt(middle, sink);
                return;
            } else if (terms.get(middle) < term) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
    }

    int termCount() {
        return terms.limit();
    }

    int termAt(int index) {
        return terms.get(index);
    }

    void postingsAt(int index, PostingSink sink) {
        Input in = new Input(new Input(postings, starts.get(index)).raw(starts.get(index + 1) - starts.get(index)));
        for (int document = 0; in.hasMore(); ) {
            document += in.index(documents.size() - document);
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
