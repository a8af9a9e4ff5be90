package dev.tandem.engine.serve.session;

import dev.tandem.core.run.Approval;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The latest answers to approvals. */
final class ApprovalHistory {
    private static final int KEPT = 200;

    record Decision(String requestID, String sessionID, String tool, String reply, long decidedAtMs) {}

    private final Deque<Decision> latest = new ArrayDeque<>();

    /** Records a settled approval, and gives the record. */
    synchronized Decision add(Approval approval, Instant time) {
        String reply = switch (approval.answer().orElseThrow()) {
            case ONCE -> "once";
            case ALWAYS -> "always";
            case DENIED -> "reject";
            case EXPIRED -> "expired";
        };
        String session = PermissionRoutes.leadSession(approval);
        Decision decision = new Decision(approval.id(), session, approval.call().name(), reply, time.toEpochMilli());
        latest.addFirst(decision);
        if (latest.size() > KEPT) {
            latest.removeLast();
        }
        return decision;
    }

    /** Newest first. */
    synchronized List<Decision> list() {
        return List.copyOf(latest);
    }
}
