package dev.tandem.repograph.internal.tool;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.repograph.TreeState;

/**
 * What one operation found.
 *
 * @param output what a model reads
 * @param metadata what the operation adds to the metadata that all have
 */
record Answer(String output, ObjectNode payload, ObjectNode metadata, TreeState state) {
    /** The key in the metadata of the answer in lines. */
    static final String TEXT = "text";

    /** The payload is also the output, and says in itself when it is stale, since a model sees no metadata. */
    static Answer of(ObjectNode payload, TreeState state) {
        if (state.isStale()) {
            payload.put("stale", "The tree has changed since it was read; call repo.update_changed_files.");
        }
        // Jackson ends lines as the system does, and an answer is the same on every system.
        return new Answer(payload.toPrettyString().replace("\r\n", "\n"), payload, ItemJson.object(), state);
    }

    Answer withText(String text) {
        return new Answer(output, payload, metadata.deepCopy().put(TEXT, text), state);
    }
}
