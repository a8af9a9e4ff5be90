package dev.tandem.providers.postgresql;

import dev.tandem.core.message.Message;
import dev.tandem.core.session.LeaseLostException;
import dev.tandem.core.session.Session;
import dev.tandem.core.session.SessionEntry;
import dev.tandem.core.session.SessionLease;
import dev.tandem.core.window.Cut;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * A lease that expires unless its process keeps renewing it. Safety does not rest on the expiry: each write compares
 * this lease's token with the session's under a row lock, so a holder that wakes from a long pause changes nothing.
 */
final class PostgresLease implements SessionLease {
    private static final System.Logger LOGGER = System.getLogger(PostgresLease.class.getName());

    /** So that two renewals in a row can fail without the lease expiring. */
    private static final int RENEWALS_PER_TERM = 4;

    /** How often a renewal is tried again, within its period, while the row is locked. */
    private static final int TRIES_PER_RENEWAL = 5;

    private final Database database;
    private final String id;
    private final UUID token;
    private final Duration term;
    private final Future<?> renewals;
    private boolean closed;

    /** Since the last renewal. Only the timer's thread uses it. */
    private int ticks;

    PostgresLease(Database database, String id, UUID token, Duration term, ScheduledExecutorService timer) {
        this.database = database;
        this.id = id;
        this.token = token;
        long period = term.toMillis() / RENEWALS_PER_TERM / TRIES_PER_RENEWAL;
        this.term = term;
        this.renewals = timer.scheduleWithFixedDelay(this::renewIfDue, period, period, TimeUnit.MILLISECONDS);
    }

    private void renewIfDue() {
        try {
            if (++ticks >= TRIES_PER_RENEWAL
                    && database.transact(transaction -> new SessionRows(transaction).renew(id, token, term))) {
                ticks = 0;
            }
        } catch (RuntimeException e) {
            ticks = 0;
            LOGGER.log(Level.WARNING, "Could not renew the lease on session " + id, e);
        }
    }

    private Session held(SessionRows rows) throws SQLException {
        return rows.lock(id)
                .filter(locked -> !closed && locked.token().equals(Optional.of(token)))
                .orElseThrow(() -> new LeaseLostException(id))
                .session();
    }

    @Override
    public synchronized long append(Message message) {
        return database.transact(transaction -> {
            SessionRows rows = new SessionRows(transaction);
            return rows.append(held(rows), List.of(message)).messageCount() - 1;
        });
    }

    @Override
    public synchronized void saveCut(Cut cut) {
        database.transact(transaction -> {
            SessionRows rows = new SessionRows(transaction);
            return rows.save(held(rows).withCut(cut));
        });
    }

    @Override
    public synchronized void saveEntry(SessionEntry entry) {
        database.transact(transaction -> new EntryRows(transaction)
                .save(held(new SessionRows(transaction)).id(), entry));
    }

    /** Never throws: a lease that cannot be released expires. */
    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        renewals.cancel(false);
        try {
            database.transact(transaction -> new SessionRows(transaction).release(id, token));
        } catch (RuntimeException e) {
            LOGGER.log(
                    Level.WARNING, "Could not release session " + id + ", which stays busy until its lease expires", e);
        }
    }
}
