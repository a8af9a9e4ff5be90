package dev.tandem.providers.postgresql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.core.session.SessionStoreException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class DatabaseLimitsTest {
    @Test
    void leaseTerm() {
        for (Duration term :
                List.of(Duration.ofSeconds(1).minusNanos(1), Duration.ofDays(1).plusNanos(1))) {
            assertThatThrownBy(() -> PostgresSessionStore.open(null, term)).hasMessageContaining("a second to a day");
        }
    }

    /** PostgreSQL keeps the time, so it is asked what it has been told. */
    @Test
    @Tag("external")
    void waits() {
        Database database = new Database(Postgres.source(Postgres.newSchema()), SessionStoreException::new);

        List<Integer> seconds = database.transact(transaction -> transaction.query(
                "SELECT setting::int / 1000 FROM pg_settings WHERE name IN (?, ?) ORDER BY name",
                row -> row.getInt(1),
                "idle_in_transaction_session_timeout",
                "lock_timeout"));

        assertThat(seconds).containsExactly(60, 90);
    }
}
