package dev.tandem.engine.serve.session;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.run.Approval;
import dev.tandem.core.run.PendingApproval;
import dev.tandem.engine.serve.http.Json;
import java.time.Instant;

/** An open question as clients see it. The original engine's clients read some values under a second name. */
record WireQuestion(
        String id,
        String requestID,
        String sessionID,
        String askingSessionID,
        String agentID,
        String permission,
        String pattern,
        String reason,
        String status,
        long requestedAtMs,
        long expiresAtMs,
        String tool,
        JsonNode args) {

    static WireQuestion of(Approval live) {
        return of(
                live.id(),
                PermissionRoutes.leadSession(live),
                live.run().sessionId(),
                live.run().agent(),
                live.call(),
                live.subject(),
                live.reason(),
                live.requested(),
                live.expires());
    }

    static WireQuestion of(PendingApproval stored) {
        return of(
                stored.id(),
                stored.sessionId(),
                stored.askingSessionId(),
                stored.agent(),
                stored.call(),
                stored.subject(),
                stored.reason(),
                stored.requested(),
                stored.expires());
    }

    private static WireQuestion of(
            String id,
            String session,
            String askingSession,
            String agent,
            ToolCallPart call,
            String subject,
            String reason,
            Instant requested,
            Instant expires) {
        return new WireQuestion(
                id,
                id,
                session,
                askingSession,
                agent,
                call.name(),
                subject,
                reason,
                "pending",
                requested.toEpochMilli(),
                expires.toEpochMilli(),
                call.name(),
                Json.readOrQuote(call.argumentsJson()));
    }
}
