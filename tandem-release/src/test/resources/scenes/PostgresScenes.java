package dev.tandem.providers.postgresql;

import dev.tandem.examples.run.TicketService;
import dev.tandem.examples.run.TicketService.*;
import java.math.BigDecimal;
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

    private static Reply fixTheTicket(SeenRequest request) {
        String name = request.messages().get(0).text().contains("acme") ? "acme" : "zeta";
        long step = request.messages().stream().filter(message -> message.role() == Role.ASSISTANT).count();
        Reply reply = switch ((int) step) {
            case 0 -> Reply.call("write", "{\"path\": \"fix.txt\", \"content\": \"%s\\n\"}".formatted(name));
            case 1 -> Reply.call("bash", "{\"command\": \"echo tested >> log.txt\"}");
            default -> Reply.text("{\"summary\": \"%s\", \"tested\": %s}".formatted(name, !request.toolResults().get(0).isError()));
        };
        return reply.withUsage(Usage.of(100_000, 10_000));
    }

    @Test
    @Timeout(120)
    void theTicketServiceServesTwoTenantsAcrossARestart(@TempDir Path folder) throws Exception {
        DataSource database = Postgres.source(Postgres.newSchema());
        Supplier<TicketService> machine = () -> new TicketService(
                database, ScriptedModel.of(PostgresScenes::fixTheTicket), Pricing.perMillionTokens(1, 10, 0, 0), folder);
        try (TicketService first = machine.get()) {
            for (String tenant : List.of("acme", "zeta", "gone")) {
                var ticket = first.fix(new Ticket(tenant, 1), "A fault of " + tenant, Files.createDirectory(folder.resolve(tenant)));
                while (first.questions(tenant).isEmpty()) {
                    assertThat(ticket).isNotDone();
                    Thread.sleep(20);
                }
            }
        }

        try (TicketService second = machine.get();
                TicketService third = machine.get()) {
            assertThat(third.questions("acme")).singleElement().matches(PendingApproval::allow);
            Files.move(folder.resolve("gone"), folder.resolve("moved"));
            var tickets = second.resumeAll();
            assertThat(tickets.get(2)).isCompletedExceptionally();
            assertThat(third.questions("zeta")).singleElement().matches(question -> question.deny("Not now"));

            Outcome acme = tickets.get(0).get();
            Outcome zeta = tickets.get(1).get();
            assertThat(acme.fix()).contains(new Fix("acme", true));
            assertThat(acme.diff()).contains("+acme", "+tested").doesNotContain("zeta");
            assertThat(acme.usage().cost()).contains(new BigDecimal("0.6"));
            assertThat(folder.resolve("acme/log.txt")).hasContent("tested");
            assertThat(zeta.fix()).contains(new Fix("zeta", false));
            assertThat(zeta.diff()).contains("+zeta").doesNotContain("tested", "acme");
            assertThat(third.resumeAll()).singleElement().matches(ticket -> ticket.isCompletedExceptionally());
        }
    }
}
