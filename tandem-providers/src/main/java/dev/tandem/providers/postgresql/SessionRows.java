package dev.tandem.providers.postgresql;

import static dev.tandem.providers.postgresql.Transaction.quote;
import static dev.tandem.providers.postgresql.Transaction.time;
import static dev.tandem.providers.postgresql.Transaction.unquote;

import dev.tandem.core.internal.storage.StoredJson;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.internal.MessageJson;
import dev.tandem.core.session.NewSession;
import dev.tandem.core.session.Session;
import dev.tandem.core.session.SessionAccess;
import dev.tandem.core.session.SessionExistsException;
import dev.tandem.core.session.StoredMessage;
import dev.tandem.core.session.internal.ListingKey;
import dev.tandem.core.window.Cut;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The tables of sessions and messages, and all the SQL on them. Every time is the database's, so clocks may differ. */
record SessionRows(Transaction transaction) {
    static final List<String> SCHEMA = List.of("""
            CREATE TABLE tandem_session (
              id text COLLATE "C" PRIMARY KEY,
              parent_id text COLLATE "C",
              agent_json text NOT NULL,
              title_json text NOT NULL,
              created timestamptz NOT NULL,
              updated timestamptz NOT NULL,
              message_count bigint NOT NULL DEFAULT 0,
              cut_request bigint NOT NULL DEFAULT 0,
              cut_position bigint NOT NULL DEFAULT 0,
              lease_token uuid,
              lease_expires timestamptz);
            CREATE INDEX ON tandem_session (created, id);
            CREATE INDEX ON tandem_session (parent_id, created, id) WHERE parent_id IS NOT NULL;
            CREATE TABLE tandem_message (
              session_id text COLLATE "C" REFERENCES tandem_session ON DELETE CASCADE,
              position bigint,
              created timestamptz NOT NULL,
              message_json text NOT NULL,
              PRIMARY KEY (session_id, position))""", "ALTER TABLE tandem_session ADD COLUMN access_json text");

    /** A session whose row this transaction has locked, and its lease. */
    record Locked(Session session, Optional<UUID> token, boolean leased) {}

    private static Session session(ResultSet row) throws SQLException {
        NewSession start = NewSession.of(unquote(row, "agent_json"))
                .withId(row.getString("id"))
                .withTitle(unquote(row, "title_json"));
        String parent = row.getString("parent_id");
        String access = row.getString("access_json");
        return Session.of(parent == null ? start : start.withParent(parent), time(row, "created"))
                .withAccess(access == null ? SessionAccess.NONE : SessionAccess.fromJson(access))
                .withMessages(row.getLong("message_count"), time(row, "updated"))
                .withCut(Cut.of(row.getLong("cut_request"), row.getLong("cut_position")));
    }

    private Instant now() throws SQLException {
        return transaction
                .query("SELECT clock_timestamp() AS now", row -> time(row, "now"))
                .get(0);
    }

    Session insert(NewSession start, SessionAccess access) throws SQLException {
        Session session = Session.of(start, now()).withAccess(access);
        int inserted = transaction.update(
                """
                INSERT INTO tandem_session (id, parent_id, agent_json, title_json, created, updated, access_json)
                VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING""",
                session.id(),
                session.parentId(),
                quote(session.agent()),
                quote(session.title()),
                session.created(),
                session.created(),
                access.toJson());
        if (inserted == 0) {
            throw new SessionExistsException(session.id());
        }
        return session;
    }

    Optional<Session> find(String id) throws SQLException {
        return transaction.first("SELECT * FROM tandem_session WHERE id = ?", SessionRows::session, id);
    }

    Optional<Locked> lock(String id) throws SQLException {
        return transaction.first(
                "SELECT *, lease_expires > clock_timestamp() AS leased FROM tandem_session WHERE id = ? FOR UPDATE",
                row -> new Locked(
                        session(row),
                        Optional.ofNullable(row.getObject("lease_token", UUID.class)),
                        row.getBoolean("leased")),
                id);
    }

    List<Session> newest(Optional<String> parentId, Optional<ListingKey> after, long limit) throws SQLException {
        StringBuilder sql = new StringBuilder("SELECT * FROM tandem_session WHERE true");
        List<Object> values = new ArrayList<>();
        parentId.ifPresent(id -> {
            sql.append(" AND parent_id = ?");
            values.add(id);
        });
        after.ifPresent(key -> {
            sql.append(" AND (created, id) < (?, ?)");
            values.addAll(List.of(key.created(), key.id()));
        });
        values.add(limit);
        return transaction.query(
                sql + " ORDER BY created DESC, id DESC LIMIT ?", SessionRows::session, values.toArray());
    }

    List<StoredMessage> read(String id, long from, int limit) throws SQLException {
        return transaction.query(
                """
                SELECT session_id || ' at ' || position, position, created, message_json FROM tandem_message
                WHERE session_id = ? AND position >= ? ORDER BY position LIMIT ?""",
                row -> StoredMessage.of(
                        row.getLong("position"),
                        time(row, "created"),
                        StoredJson.bind(StoredJson.read(row.getString("message_json")), MessageJson.class)
                                .toMessage()),
                id,
                from,
                limit);
    }

    /** Adds messages to a session that is locked, or new. */
    Session append(Session session, List<Message> messages) throws SQLException {
        if (messages.isEmpty()) {
            return session;
        }
        Instant now = now();
        List<Object[]> rows = new ArrayList<>();
        for (Message message : messages) {
            String json = StoredJson.write(MessageJson.of(message));
            rows.add(new Object[] {session.id(), session.messageCount() + rows.size(), now, json});
        }
        transaction.updateEach("INSERT INTO tandem_message VALUES (?, ?, ?, ?)", rows);
        return save(session.withMessages(session.messageCount() + rows.size(), now));
    }

    Session save(Session session) throws SQLException {
        transaction.update(
                """
                UPDATE tandem_session
                SET agent_json = ?, title_json = ?, updated = ?, message_count = ?, cut_request = ?, cut_position = ?
                WHERE id = ?""",
                quote(session.agent()),
                quote(session.title()),
                session.updated(),
                session.messageCount(),
                session.cut().request(),
                session.cut().position(),
                session.id());
        return session;
    }

    Session saveAccess(Session session) throws SQLException {
        transaction.update(
                "UPDATE tandem_session SET access_json = ? WHERE id = ?",
                session.access().toJson(),
                session.id());
        return session;
    }

    void grant(String id, UUID token, Duration term) throws SQLException {
        transaction.update("UPDATE tandem_session SET lease_token = ? WHERE id = ?", token, id);
        renew(id, token, term);
    }

    /** Returns false if the lease is lost or the row is locked. Waiting would delay the store's other renewals. */
    boolean renew(String id, UUID token, Duration term) throws SQLException {
        String sql = """
                UPDATE tandem_session SET lease_expires = clock_timestamp() + ? * interval '1 millisecond'
                WHERE id = (SELECT id FROM tandem_session WHERE id = ? AND lease_token = ? FOR NO KEY UPDATE SKIP LOCKED)""";
        return transaction.update(sql, term.toMillis(), id, token) > 0;
    }

    boolean release(String id, UUID token) throws SQLException {
        String sql =
                "UPDATE tandem_session SET lease_token = NULL, lease_expires = NULL WHERE id = ? AND lease_token = ?";
        return transaction.update(sql, id, token) > 0;
    }

    boolean delete(String id) throws SQLException {
        return transaction.update("DELETE FROM tandem_session WHERE id = ?", id) > 0;
    }
}
