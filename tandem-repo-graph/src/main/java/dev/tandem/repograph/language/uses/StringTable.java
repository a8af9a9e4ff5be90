package dev.tandem.repograph.language.uses;

import java.util.HashMap;
import java.util.Map;

/** Numbers distinct texts in the order in which they first come. The empty text is 0. */
public final class StringTable {
    private final Map<String, Integer> ids = new HashMap<>(Map.of("", 0));
    private final ByteWriter texts = new ByteWriter().text("");

    public int id(String text) {
        Integer id = ids.get(text);
        if (id == null) {
            id = ids.size();
            ids.put(text, id);
            texts.text(text);
        }
        return id;
    }

    /** Writes the count, then each text. */
    public void writeTo(ByteWriter out) {
        out.number(ids.size()).raw(texts.view());
    }
}
