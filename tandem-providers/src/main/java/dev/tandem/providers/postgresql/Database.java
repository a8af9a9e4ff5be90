package dev.tandem.providers.postgresql;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import javax.sql.DataSource;

/** Runs brief transactions on the host's data source. No connection is kept between them, so any pool will do. */
final class Database {
    /**
     * Row locks order the writers, which stricter isolation would fail instead. The timeouts keep a process that freezes
     * in a transaction from blocking the others for ever.
     */
    private static final String BEGIN = """
            SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
            SET LOCAL idle_in_transaction_session_timeout = '60s';
            SET LOCAL lock_timeout = '90s'""";

    /** The key of the advisory lock under which tables are made: "tandem" in ASCII. */
    private static final long SET_UP_LOCK = 0x74616e64656dL;

    private final DataSource source;
    private final BiFunction<String, Throwable, RuntimeException> failure;

    interface Work<T> {
        T in(Transaction transaction) throws SQLException;
    }

    Database(DataSource source, BiFunction<String, Throwable, RuntimeException> failure) {
        this.source = source;
        this.failure = failure;
    }

    /** Commits the work, or rolls it back if it throws. */
    <T> T transact(Work<T> work) {
        // Pools refuse an interrupted thread, and a cancelled run still has its last message to store.
        boolean interrupted = Thread.interrupted();
        try (Connection connection = source.getConnection()) {
            return transact(connection, work);
        } catch (SQLException e) {
            throw failure.apply("PostgreSQL failed: " + e.getMessage(), e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static <T> T transact(Connection connection, Work<T> work) throws SQLException {
        boolean autoCommit = connection.getAutoCommit();
        connection.setAutoCommit(false);
        try {
            Transaction transaction = new Transaction(connection);
            transaction.script(BEGIN);
            T result = work.in(transaction);
            connection.commit();
            connection.setAutoCommit(autoCommit);
            return result;
        } catch (SQLException | RuntimeException | Error e) {
            try {
                connection.rollback();
                connection.setAutoCommit(autoCommit);
            } catch (SQLException broken) {
                e.addSuppressed(broken);
            }
            throw e;
        }
    }

    /**
     * Brings a component's tables up to date. Script N takes them from version N to N + 1. Tables that are up to date
     * need no right to create anything.
     */
    void setUp(String component, List<String> scripts) {
        transact(transaction -> {
            transaction.query("SELECT pg_advisory_xact_lock(?)", row -> true, SET_UP_LOCK);
            int version = version(transaction, component);
            if (version > scripts.size()) {
                throw new SQLException(
                        "the tables of tandem %s have version %s, and this release knows up to version %s; upgrade Tandem"
                                .formatted(component, version, scripts.size()));
            }
            if (version < scripts.size()) {
                transaction.script(
                        "CREATE TABLE IF NOT EXISTS tandem_schema (component text PRIMARY KEY, version integer NOT NULL)");
                for (String script : scripts.subList(version, scripts.size())) {
                    transaction.script(script);
                }
                transaction.update(
                        "INSERT INTO tandem_schema VALUES (?, ?) ON CONFLICT (component) DO UPDATE SET version = excluded.version",
                        component,
                        scripts.size());
            }
            return true;
        });
    }

    /** A query of the catalog sees tables made while this waited for the lock, which a cached name lookup may not. */
    private static int version(Transaction transaction, String component) throws SQLException {
        Optional<Boolean> exists = transaction.first(
                "SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'tandem_schema'",
                row -> true);
        return exists.isEmpty()
                ? 0
                : transaction
                        .first("SELECT version FROM tandem_schema WHERE component = ?", row -> row.getInt(1), component)
                        .orElse(0);
    }
}
