package dev.tandem.providers.postgresql;

import dev.tandem.core.internal.storage.SessionNames;
import dev.tandem.core.message.Message;
import dev.tandem.core.session.NewSession;
import dev.tandem.core.session.NoSuchSessionException;
import dev.tandem.core.session.Session;
import dev.tandem.core.session.SessionAccess;
import dev.tandem.core.session.SessionBusyException;
import dev.tandem.core.session.SessionEntry;
import dev.tandem.core.session.SessionLease;
import dev.tandem.core.session.SessionPage;
import dev.tandem.core.session.SessionQuery;
import dev.tandem.core.session.SessionStore;
import dev.tandem.core.session.StoredMessage;
import dev.tandem.core.session.internal.ListingKey;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Sessions in tables, each call a transaction. While it holds leases, one daemon thread renews them. */
final class PostgresSessions implements SessionStore {

    private final Database database;
    private final Duration leaseTerm;
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, work -> {
        Thread thread = new Thread(work, "tandem-lease-renewal");
        thread.setDaemon(true);
        return thread;
    });

    private interface Work<T> {
        T on(SessionRows rows) throws SQLException;
    }

    PostgresSessions(Database database, Duration leaseTerm) {
        this.database = database;
        this.leaseTerm = leaseTerm;
        timer.setRemoveOnCancelPolicy(true);
        timer.setKeepAliveTime(1, TimeUnit.SECONDS);
        timer.allowCoreThreadTimeOut(true);
    }

    private <T> T transact(Work<T> work) {
        return database.transact(transaction -> work.on(new SessionRows(transaction)));
    }

    private static SessionRows.Locked lock(SessionRows rows, String id) throws SQLException {
        Optional<SessionRows.Locked> locked = SessionNames.isSessionId(id) ? rows.lock(id) : Optional.empty();
        return locked.orElseThrow(() -> new NoSuchSessionException(id));
    }

    /** Locks a session that nobody holds, and revokes its lease if that has expired. */
    private static Session lockIdle(SessionRows rows, String id) throws SQLException {
        SessionRows.Locked locked = lock(rows, id);
        if (locked.leased()) {
            throw new SessionBusyException(id);
        }
        if (locked.token().isPresent()) {
            rows.release(id, locked.token().get());
        }
        return locked.session();
    }

    @Override
    public Session create(NewSession start, List<Message> messages) {
        return create(start, SessionAccess.NONE, messages);
    }

    @Override
    public Session create(NewSession start, SessionAccess access, List<Message> messages) {
        return transact(rows -> rows.append(rows.insert(start, access), messages));
    }

    @Override
    public Optional<Session> find(String id) {
        return SessionNames.isSessionId(id) ? transact(rows -> rows.find(id)) : Optional.empty();
    }

    @Override
    public SessionPage list(SessionQuery query) {
        Optional<ListingKey> after = query.cursor().map(ListingKey::parse);
        List<Session> found = query.parentId().map(SessionNames::isSessionId).orElse(true)
                ? transact(rows -> rows.newest(query.parentId(), after, query.limit() + 1L))
                : List.of();
        return ListingKey.page(found, query.limit());
    }

    @Override
    public List<StoredMessage> read(String id, long from, int limit) {
        SessionNames.checkRange(from, limit);
        return inSession(id, rows -> rows.read(id, from, limit));
    }

    private <T> T inSession(String id, Work<T> work) {
        return transact(rows -> {
            if (!SessionNames.isSessionId(id) || rows.find(id).isEmpty()) {
                throw new NoSuchSessionException(id);
            }
            return work.on(rows);
        });
    }

    @Override
    public List<SessionEntry> entries(String id, SessionEntry.Kind kind) {
        return inSession(id, rows -> new EntryRows(rows.transaction()).of(id, kind));
    }

    @Override
    public Optional<SessionEntry> findEntry(String id, SessionEntry.Kind kind, String entryId) {
        return inSession(id, rows -> new EntryRows(rows.transaction()).find(id, kind, entryId));
    }

    @Override
    public List<SessionEntry> openEntries(SessionEntry.Kind kind) {
        return database.transact(transaction -> new EntryRows(transaction).open(kind));
    }

    @Override
    public boolean replaceOpenEntry(String id, SessionEntry entry) {
        return inSession(id, rows -> new EntryRows(rows.transaction()).replaceOpen(id, entry));
    }

    @Override
    public SessionLease lease(String id) {
        UUID token = UUID.randomUUID();
        transact(rows -> {
            rows.grant(lockIdle(rows, id).id(), token, leaseTerm);
            return token;
        });
        return new PostgresLease(database, id, token, leaseTerm, timer);
    }

    @Override
    public long append(String id, Message message) {
        return transact(
                rows -> rows.append(lockIdle(rows, id), List.of(message)).messageCount() - 1);
    }

    @Override
    public Session rename(String id, String title) {
        return transact(rows -> rows.save(lock(rows, id).session().withTitle(title)));
    }

    @Override
    public Session switchAgent(String id, String agent) {
        return transact(rows -> rows.save(lock(rows, id).session().withAgent(agent)));
    }

    @Override
    public Session setAccess(String id, SessionAccess access) {
        return transact(rows -> rows.saveAccess(lock(rows, id).session().withAccess(access)));
    }

    @Override
    public boolean delete(String id) {
        try {
            return transact(rows -> rows.delete(lockIdle(rows, id).id()));
        } catch (NoSuchSessionException e) {
            return false;
        }
    }
}
