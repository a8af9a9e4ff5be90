package dev.tandem.examples.run;

import dev.tandem.core.model.Model;
import dev.tandem.core.model.Pricing;
import dev.tandem.core.model.Usage;
import dev.tandem.core.run.Approver;
import dev.tandem.core.run.Limits;
import dev.tandem.core.run.PendingApproval;
import dev.tandem.core.run.Policy;
import dev.tandem.core.run.RunRecord;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.session.SessionBusyException;
import dev.tandem.core.session.SessionStore;
import dev.tandem.providers.postgresql.PostgresMemoryStore;
import dev.tandem.providers.postgresql.PostgresSessionStore;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javax.sql.DataSource;

/**
 * A service that fixes tickets for several tenants. Each ticket has a checkout and a session of its own, and each tenant
 * its own memory. The agent may edit, but a person approves each command. Any number of machines may run this on one
 * database and one shared folder, and any of them may be restarted at any time.
 */
public final class TicketService implements AutoCloseable {
    /** The agent's answer. */
    public record Fix(String summary, boolean tested) {}

    /** What a reviewer gets. There is no fix if the run failed, and {@code failure} then says why. */
    public record Outcome(Ticket ticket, Optional<Fix> fix, String failure, String diff, Usage usage) {}

    public record Ticket(String tenant, int number) {
        public Ticket {
            if (!tenant.matches("[a-z0-9]+")) {
                throw new IllegalArgumentException("A tenant's name has only small letters and digits: " + tenant);
            }
        }

        static Ticket ofSession(String id) {
            String[] halves = id.split("[.]", 2);
            return new Ticket(halves[0], Integer.parseInt(halves[1]));
        }

        String sessionId() {
            return tenant + "." + number;
        }
    }

    private final SessionStore sessions;
    private final Tandem tandem;

    public TicketService(DataSource database, Model model, Pricing prices, Path sharedFolder) {
        sessions = PostgresSessionStore.open(database);
        tandem = Tandem.builder(model)
                .sessions(sessions)
                .memory(PostgresMemoryStore.open(database))
                .changeDirectory(sharedFolder.resolve("changes"))
                .policy(Policy.standard().allow("edit").allow("write"))
                .approver(Approver.DEFERRED)
                .limits(Limits.standard().withApprovalTime(Duration.ofDays(1)).withTime(Duration.ofDays(2)))
                .pricing(prices)
                .build();
    }

    public CompletableFuture<Outcome> fix(Ticket ticket, String description, Path checkout) {
        return start(
                ticket,
                RunRequest.of(description)
                        .inSession(ticket.sessionId())
                        .withTenant(ticket.tenant())
                        .withWorkspace(checkout));
    }

    /** The commands that wait for this tenant's people to allow or deny them, whichever machine asked. */
    public List<PendingApproval> questions(String tenant) {
        return PendingApproval.list(sessions).stream()
                .filter(question ->
                        Ticket.ofSession(question.sessionId()).tenant().equals(tenant))
                .toList();
    }

    /** Takes over the tickets of machines that have stopped. Call it at start-up, and every minute or so. */
    public List<CompletableFuture<Outcome>> resumeAll() {
        List<CompletableFuture<Outcome>> resumed = new ArrayList<>();
        for (RunRecord run : RunRecord.unfinished(sessions)) {
            try {
                resumed.add(start(Ticket.ofSession(run.sessionId()), RunRequest.resume(run.sessionId())));
            } catch (SessionBusyException | IllegalStateException notOurs) {
                // Another machine is running it, or has just finished it.
            } catch (RuntimeException e) {
                // One ticket that cannot go on, as when its checkout is gone, must not hold up the others.
                resumed.add(CompletableFuture.failedFuture(e));
            }
        }
        return resumed;
    }

    private CompletableFuture<Outcome> start(Ticket ticket, RunRequest request) {
        return tandem.start(request.withAnswer(Fix.class))
                .result()
                .thenApply(result -> new Outcome(
                        ticket,
                        result.answer(Fix.class),
                        result.detail(),
                        result.changes().diff(),
                        result.usage()));
    }

    /** Suspends the tickets in progress. Their questions stay open. */
    @Override
    public void close() {
        tandem.close();
    }
}
