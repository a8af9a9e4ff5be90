package dev.tandem.repograph.internal.store;

import dev.tandem.repograph.internal.scan.ContentKey;
import java.nio.ByteBuffer;

/**
 * What is kept of one content, besides its postings.
 *
 * @param bodyTerms how many terms its text holds
 * @param nameTerms how many terms its symbols, keys and headings hold
 * @param refusal why it was not parsed; empty if it was
 * @param facts encoded, and shared: read it through a slice
 */
public record Document(
        ContentKey key,
        int bodyTerms,
        int nameTerms,
        Counts counts,
        boolean generated,
        String refusal,
        ByteBuffer facts) {

    /** How many facts there are of each sort. */
    public record Counts(int symbols, int imports, int configKeys, int headings) {
        public int total() {
            return symbols + imports + configKeys + headings;
        }
    }

    void write(Output out) {
        out.string(key.language());
        out.raw(ByteBuffer.wrap(key.digest()));
        out.varint(bodyTerms);
        out.varint(nameTerms);
        out.varint(counts.symbols());
        out.varint(counts.imports());
        out.varint(counts.configKeys());
        out.varint(counts.headings());
        out.varint(generated ? 1 : 0);
        out.string(refusal);
        out.block(facts);
    }

    static ContentKey readKey(Input in, String language) {
        return new ContentKey(in.int64(), in.int64(), in.int64(), in.int64(), language);
    }

    static Document read(Input in) {
        String language = in.string().intern();
        return new Document(
                readKey(in, language),
                in.varint(),
                in.varint(),
                new Counts(in.varint(), in.varint(), in.varint(), in.varint()),
                in.varint() == 1,
                in.string(),
                in.block());
    }
}
