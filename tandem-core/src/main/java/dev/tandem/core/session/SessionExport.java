package dev.tandem.core.session;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.internal.storage.StoredJson;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes the export format, one message a line, without holding the whole session in memory. */
final class SessionExport {
    private static final int VERSION = 2;
    private static final int MESSAGES_PER_READ = 500;

    record Summary(
            String id,
            String title,
            String agent,
            @Nullable String parentId,
            String created,
            String updated,
            SessionAccess.Stored access) {}

    private SessionExport() {}

    private static String entries(SessionStore store, String id, SessionEntry.Kind kind) {
        try {
            return store.entries(id, kind).stream()
                    .map(entry -> "\n" + StoredJson.write(StoredJson.read(entry.json())))
                    .collect(Collectors.joining(",", "[", "]"));
        } catch (UnsupportedOperationException keepsNone) {
            return "[]";
        }
    }

    static void write(SessionStore store, String id, Appendable out) throws IOException {
        Session session = store.get(id);
        Summary summary = new Summary(
                id,
                session.title(),
                session.agent(),
                session.parentId().orElse(null),
                session.created().toString(),
                session.updated().toString(),
                store.access(id).stored);
        out.append("{\"format\":\"tandem-session-export\",\"version\":" + VERSION + ",\n\"session\":")
                .append(StoredJson.write(summary))
                .append(",\n\"runs\":")
                .append(entries(store, id, SessionEntry.Kind.RUN))
                .append(",\n\"approvals\":")
                .append(entries(store, id, SessionEntry.Kind.APPROVAL))
                .append(",\n\"messages\":[");
        for (long from = 0; from < session.messageCount(); from += MESSAGES_PER_READ) {
            int limit = (int) Math.min(MESSAGES_PER_READ, session.messageCount() - from);
            List<StoredMessage> messages = store.read(id, from, limit);
            for (StoredMessage stored : messages) {
                ObjectNode json = StoredJson.tree(SessionRecord.NewMessage.of(stored.position(), stored))
                        .without("type");
                out.append(stored.position() == 0 ? "\n" : ",\n").append(StoredJson.write(json));
            }
        }
        out.append("\n]}\n");
    }
}
