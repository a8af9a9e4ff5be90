package dev.tandem.core.session;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.internal.storage.MessageJson;
import dev.tandem.core.internal.storage.StoredJson;
import java.io.IOException;
import java.util.List;

/** Writes the export format, one message a line, without holding the whole session in memory. */
final class SessionExport {
    private static final int VERSION = 2;
    private static final int MESSAGES_PER_READ = 500;

    private SessionExport() {}

    static void write(SessionStore store, String id, Appendable out) throws IOException {
        Session session = store.get(id);
        ObjectNode summary = StoredJson.object()
                .put("id", session.id())
                .put("title", session.title())
                .put("agent", session.agent())
                .put("parent_id", session.parentId().orElse(null))
                .put("created", session.created().toString())
                .put("updated", session.updated().toString());
        summary.set("access", StoredJson.read(store.access(id).toJson()));
        out.append("{\"format\":\"tandem-session-export\",\"version\":" + VERSION + ",\n\"session\":")
                .append(StoredJson.write(summary))
                .append(",\n\"messages\":[");
        for (long from = 0; from < session.messageCount(); from += MESSAGES_PER_READ) {
            int limit = (int) Math.min(MESSAGES_PER_READ, session.messageCount() - from);
            List<StoredMessage> messages = store.read(id, from, limit);
            for (StoredMessage stored : messages) {
                ObjectNode json = StoredJson.object()
                        .put("position", stored.position())
                        .put("time", stored.time().toString());
                MessageJson.write(stored.message(), json);
                out.append(stored.position() == 0 ? "\n" : ",\n").append(StoredJson.write(json));
            }
        }
        out.append("\n]}\n");
    }
}
