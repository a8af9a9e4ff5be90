package dev.tandem.repograph.internal.store;

import dev.tandem.core.internal.workspace.Entry;
import dev.tandem.repograph.SkippedFile.Cause;
import dev.tandem.repograph.internal.scan.ContentKey;
import dev.tandem.repograph.internal.scan.ManifestItem;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * The settled items of an index as bytes; the others have to be read again anyway. Each is a path, a size and two times,
 * then its language's number and its SHA-256, or 0 for a binary file. A language's name follows its first use.
 */
final class Manifest {
    private static final int BINARY = 0;

    private Manifest() {}

    static ByteBuffer encode(List<ManifestItem> items) {
        Output out = new Output();
        List<String> languages = new ArrayList<>();
        for (ManifestItem item : items) {
            if (!item.settled()) {
                continue;
            }
            Entry entry = item.entry();
            out.string(entry.path())
                    .int64(entry.size())
                    .int64(entry.modifiedNanos())
                    .int64(entry.changedNanos());
            ContentKey key = item.key();
            if (key == null) {
                out.varint(BINARY);
                continue;
            }
            if (languages.contains(key.language())) {
                out.varint(languages.indexOf(key.language()) + 1);
            } else {
                languages.add(key.language());
                out.varint(languages.size()).string(key.language());
            }
            out.raw(ByteBuffer.wrap(key.digest()));
        }
        return out.toBuffer();
    }

    static List<ManifestItem> decode(ByteBuffer bytes) {
        List<ManifestItem> items = new ArrayList<>();
        List<String> languages = new ArrayList<>();
        for (Input in = new Input(bytes); in.hasMore(); ) {
            Entry entry = new Entry(in.string(), Entry.Kind.FILE, in.int64(), in.int64(), in.int64());
            int language = in.index(languages.size() + 2);
            if (language > languages.size()) {
                languages.add(in.string().intern());
            }
            items.add(
                    language == BINARY
                            ? new ManifestItem(entry, true, null, Cause.BINARY)
                            : new ManifestItem(entry, true, Document.readKey(in, languages.get(language - 1)), null));
        }
        return items;
    }
}
