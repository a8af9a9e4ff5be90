package dev.tandem.repograph.internal.language.facts;

import dev.tandem.repograph.internal.store.Output;
import java.util.HashMap;
import java.util.Map;

/** Numbers distinct texts in the order in which they first come. The empty text is 0. */
public final class StringTable {
    private final Map<String, Integer> ids = new HashMap<>(Map.of("", 0));
    private final Output texts = new Output().string("");

    public int id(String text) {
        Integer id = ids.get(text);
        if (id == null) {
            id = ids.size();
            ids.put(text, id);
            texts.string(text);
        }
        return id;
    }

    /** Writes the count, then each text. */
    public void writeTo(Output out) {
        out.varint(ids.size()).raw(texts);
    }
}
