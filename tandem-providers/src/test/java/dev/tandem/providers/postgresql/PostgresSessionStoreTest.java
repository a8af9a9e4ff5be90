package dev.tandem.providers.postgresql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.core.message.Message;
import dev.tandem.core.session.LeaseLostException;
import dev.tandem.core.session.NewSession;
import dev.tandem.core.session.Session;
import dev.tandem.core.session.SessionBusyException;
import dev.tandem.core.session.SessionLease;
import dev.tandem.core.session.SessionStore;
import dev.tandem.core.session.SessionStoreException;
import dev.tandem.core.window.Cut;
import dev.tandem.providers.Providers;
import dev.tandem.providers.SessionStoreProvider;
import dev.tandem.providers.Settings;
import dev.tandem.testkit.store.SessionStoreContract;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Tag("external")
class PostgresSessionStoreTest extends SessionStoreContract {
    private static final NewSession START = NewSession.of("build").withId("s");

    private final String url = Postgres.newSchema();

    @Override
    protected SessionStore newStore() {
        return Providers.discover()
                .get(SessionStoreProvider.class, "postgresql")
                .create(Settings.of(Map.of()).withResource(Postgres.source(url)));
    }

    @Override
    protected SessionStore reopen(SessionStore store) {
        return PostgresSessionStore.open(Postgres.source(url));
    }

    @Test
    void aHolderThatWakesAfterItsLeaseWasTakenChangesNothing() {
        SessionStore store = PostgresSessionStore.open(Postgres.source(url), Duration.ofHours(1));
        store.create(START);
        try (SessionLease sleeper = store.lease("s")) {
            Postgres.execute(url, "UPDATE tandem_session SET lease_expires = now() - interval '1 second'");
            assertThat(sleeper.append(Message.user("nobody took it yet"))).isZero();

            try (SessionLease next = newStore().lease("s")) {
                assertThatThrownBy(() -> sleeper.append(Message.user("late"))).isInstanceOf(LeaseLostException.class);
                assertThatThrownBy(() -> sleeper.saveCut(Cut.at(1))).isInstanceOf(LeaseLostException.class);
                sleeper.close();
                assertThatThrownBy(() -> store.lease("s")).isInstanceOf(SessionBusyException.class);
                assertThat(next.append(Message.user("next"))).isOne();
            }
        }
    }

    @Test
    @Timeout(120)
    void anIdleLeaseIsRenewed() throws InterruptedException {
        SessionStore store = PostgresSessionStore.open(Postgres.source(url), Duration.ofSeconds(1));
        store.create(START);
        try (SessionLease lease = store.lease("s")) {
            awaitRenewal("s");
            assertThat(lease.append(Message.user("still mine"))).isZero();
        }
    }

    @Test
    @Timeout(30)
    void aLockedRowHoldsUpNoOtherLeaseAndIsRenewedOnceItIsFree() throws Exception {
        SessionStore store = PostgresSessionStore.open(Postgres.source(url), Duration.ofSeconds(1));
        store.create(START);
        store.create(START.withId("other"));
        try (SessionLease unused = store.lease("s");
                SessionLease unusedOther = store.lease("other");
                Connection frozen = Postgres.source(url).getConnection()) {
            frozen.setAutoCommit(false);
            new Transaction(frozen).script("SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
            new SessionRows(new Transaction(frozen)).lock("s");
            // The first renewal may have come before the locked row's turn.
            awaitRenewal("other");
            awaitRenewal("other");
            awaitRenewal("other");

            frozen.rollback();
            awaitRenewal("s");
        }
    }

    private void awaitRenewal(String id) throws InterruptedException {
        Database database = new Database(Postgres.source(url), SessionStoreException::new);
        database.transact(
                t -> t.update("UPDATE tandem_session SET lease_expires = now() - interval '1 hour' WHERE id = ?", id));
        while (!database.transact(t -> new SessionRows(t).lock(id).orElseThrow().leased())) {
            Thread.sleep(50);
        }
    }

    @Test
    void manyStoresSetUpOneSchemaAtOnce() {
        List<CompletableFuture<Session>> created = IntStream.range(0, 6)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> reopen(null).create(NewSession.of("build").withParent("p")),
                        work -> new Thread(work).start()))
                .toList();

        assertThat(created.stream().map(CompletableFuture::join).toList())
                .containsExactlyInAnyOrderElementsOf(newStore().children("p"));
    }

    @Test
    void readsVersionOneAndRefusesALaterOne() {
        SessionStore store = newStore();
        Postgres.execute(url, """
                INSERT INTO tandem_session (id, agent_json, title_json, created, updated, message_count)
                VALUES ('s', '"plan"', '"Title"', now(), now(), 2);
                INSERT INTO tandem_message (session_id, position, created, message_json) VALUES
                ('s', 0, now(), '{"role":"user","parts":[{"type":"text","text":"hi"}]}'), ('s', 1, now(), '{"ro')""");

        assertThat(store.get("s").agent()).isEqualTo("plan");
        assertThat(store.read("s", 0, 1).get(0).message()).isEqualTo(Message.user("hi"));
        assertThatThrownBy(() -> store.messages("s", 0))
                .isInstanceOf(SessionStoreException.class)
                .hasMessageContaining("the row for s at 1 is damaged");

        Postgres.execute(url, "UPDATE tandem_schema SET version = 3");
        assertThatThrownBy(this::newStore).hasMessageContaining("sessions have version 3", "upgrade Tandem");
    }

    @Test
    void aWrongPasswordIsNamedButNotShown() {
        assertThatThrownBy(
                        () -> PostgresSessionStore.open(Postgres.source(url.replace("password=", "password=hunter2"))))
                .isInstanceOf(SessionStoreException.class)
                .hasMessageContaining("password authentication failed")
                .hasMessageNotContaining("hunter2");
    }
}
