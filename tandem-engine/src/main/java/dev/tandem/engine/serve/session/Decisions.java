package dev.tandem.engine.serve.session;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.run.Approval;
import dev.tandem.engine.serve.http.Json;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;

/** The latest answers to approvals. */
final class Decisions {
    private static final int KEPT = 200;

    private final Deque<ObjectNode> latest = new ArrayDeque<>();

    /** Records a settled approval, and gives the record. */
    synchronized ObjectNode add(Approval approval, Instant time) {
        String reply = switch (approval.answer().orElseThrow()) {
            case ONCE -> "once";
            case ALWAYS -> "always";
            case DENIED -> "reject";
            case EXPIRED -> "expired";
        };
        ObjectNode decision = Json.object()
                .put("requestID", approval.id())
                .put("sessionID", PermissionRoutes.leadSession(approval))
                .put("tool", approval.call().name())
                .put("reply", reply)
                .put("decidedAtMs", time.toEpochMilli());
        latest.addFirst(decision);
        if (latest.size() > KEPT) {
            latest.removeLast();
        }
        return decision.deepCopy();
    }

    /** Newest first. */
    synchronized ArrayNode toJson() {
        return Json.array(latest, decision -> decision);
    }
}
