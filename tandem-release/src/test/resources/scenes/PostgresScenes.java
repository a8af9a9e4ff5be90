package dev.tandem.providers.postgresql;

import javax.sql.DataSource;

/** In the package of the providers' tests, whose server it borrows. */
@Tag("external")
class PostgresScenes {
    @Test
    void stores() {
        DataSource dataSource = Postgres.source(Postgres.newSchema());
        // docs/reference/postgresql.md java 1
        String id = sessions.create(NewSession.of("build")).id();
        Memory put = memory.put(MemoryScope.user("u1"), "Deploy with Helm");

        assertThat(PostgresSessionStore.open(dataSource).find(id)).isPresent();
        assertThat(PostgresMemoryStore.open(dataSource).list(put.scope())).hasSize(1);
    }
}
