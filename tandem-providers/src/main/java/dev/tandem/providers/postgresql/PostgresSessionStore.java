package dev.tandem.providers.postgresql;

import dev.tandem.core.session.SessionStore;
import dev.tandem.core.session.SessionStoreException;
import java.time.Duration;
import javax.sql.DataSource;

/**
 * Opens session stores in PostgreSQL, shared by any number of machines, of which only one at a time runs each session.
 * There is nothing to close. While a store holds leases, one daemon thread renews them.
 */
public final class PostgresSessionStore {
    private static final Duration DEFAULT_LEASE_TERM = Duration.ofSeconds(30);

    private PostgresSessionStore() {}

    /**
     * Opens the store in the connections' current schema, making or upgrading its tables if need be. A session whose
     * process dies stays busy for up to 30 seconds.
     *
     * @throws SessionStoreException if the database cannot be reached, or its tables are from a later release
     */
    public static SessionStore open(DataSource source) {
        return open(source, DEFAULT_LEASE_TERM);
    }

    /** The same, with another term for leases. A process that pauses for longer may lose its sessions to another. */
    public static SessionStore open(DataSource source, Duration leaseTerm) {
        if (leaseTerm.compareTo(Duration.ofSeconds(1)) < 0 || leaseTerm.compareTo(Duration.ofDays(1)) > 0) {
            throw new IllegalArgumentException("A lease's term must be from a second to a day, not " + leaseTerm);
        }
        Database database = new Database(source, SessionStoreException::new);
        database.setUp("sessions", SessionRows.SCHEMA);
        return new PostgresSessions(database, leaseTerm);
    }
}
