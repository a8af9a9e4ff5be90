package dev.tandem.providers.postgresql;

import dev.tandem.core.session.SessionEntry;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The SQL on the table of sessions' entries. */
record EntryRows(Transaction transaction) {
    private static String name(SessionEntry.Kind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    private List<SessionEntry> select(SessionEntry.Kind kind, String condition, Object... values) throws SQLException {
        return transaction.query(
                "SELECT id, open, value_json FROM tandem_entry WHERE kind = ? AND " + condition + " ORDER BY sequence",
                row -> SessionEntry.of(kind, row.getString("id"), row.getBoolean("open"), row.getString("value_json")),
                Stream.concat(Stream.of(name(kind)), Stream.of(values)).toArray());
    }

    List<SessionEntry> of(String sessionId, SessionEntry.Kind kind) throws SQLException {
        return select(kind, "session_id = ?", sessionId);
    }

    Optional<SessionEntry> find(String sessionId, SessionEntry.Kind kind, String id) throws SQLException {
        return select(kind, "session_id = ? AND id = ?", sessionId, id).stream().findFirst();
    }

    List<SessionEntry> open(SessionEntry.Kind kind) throws SQLException {
        return select(kind, "open");
    }

    int save(String sessionId, SessionEntry entry) throws SQLException {
        String sql = """
                INSERT INTO tandem_entry (session_id, kind, id, open, value_json) VALUES (?, ?, ?, ?, ?)
                ON CONFLICT (session_id, kind, id) DO UPDATE SET open = excluded.open, value_json = excluded.value_json""";
        return transaction.update(sql, sessionId, name(entry.kind()), entry.id(), entry.isOpen(), entry.json());
    }

    boolean replaceOpen(String sessionId, SessionEntry entry) throws SQLException {
        String sql =
                "UPDATE tandem_entry SET open = ?, value_json = ? WHERE session_id = ? AND kind = ? AND id = ? AND open";
        return transaction.update(sql, entry.isOpen(), entry.json(), sessionId, name(entry.kind()), entry.id()) > 0;
    }
}
