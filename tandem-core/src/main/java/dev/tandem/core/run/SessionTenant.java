package dev.tandem.core.run;

import dev.tandem.core.session.Lineage;
import dev.tandem.core.session.Session;
import dev.tandem.core.session.SessionEntry;
import dev.tandem.core.session.SessionStore;
import java.util.List;
import java.util.Optional;

/** Keeps a session to the tenant that it has run for, so that its history reaches no other tenant's model or memory. */
final class SessionTenant {
    private SessionTenant() {}

    /**
     * The request, with the tenant of the session or of one above it.
     *
     * @throws IllegalArgumentException if the request names another
     */
    static RunRequest applyTo(RunRequest request, SessionStore store, Session session) {
        Optional<String> tenant = Lineage.upwards(store, session).stream()
                .flatMap(each -> ofLatestRequest(store, each.id()).stream())
                .findFirst();
        String given = request.attributes.get(RunRequest.TENANT);
        if (given != null && tenant.isPresent() && !tenant.get().equals(given)) {
            throw new IllegalArgumentException(
                    "The session '%s' belongs to another tenant than '%s'.".formatted(session.id(), given));
        }
        return tenant.map(request::withTenant).orElse(request);
    }

    private static Optional<String> ofLatestRequest(SessionStore store, String sessionId) {
        List<SessionEntry> requests;
        try {
            requests = store.entries(sessionId, SessionEntry.Kind.REQUEST);
        } catch (UnsupportedOperationException keepsNoEntries) {
            return Optional.empty();
        }
        return requests.stream()
                .reduce((earlier, later) -> later)
                // Most hosts have no tenants, and need not pay for parsing.
                .filter(latest -> latest.json().contains('"' + RunRequest.TENANT + '"'))
                .map(latest -> StoredEntries.read(latest, StoredRequest.class))
                .map(latest -> latest.attributes().get(RunRequest.TENANT));
    }
}
