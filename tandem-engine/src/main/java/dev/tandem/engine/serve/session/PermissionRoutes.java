package dev.tandem.engine.serve.session;

import static dev.tandem.engine.serve.http.Route.Method.GET;
import static dev.tandem.engine.serve.http.Route.Method.POST;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.run.Approval;
import dev.tandem.core.run.Policy;
import dev.tandem.core.run.Run;
import dev.tandem.engine.serve.http.ApiException;
import dev.tandem.engine.serve.http.Call;
import dev.tandem.engine.serve.http.ErrorCode;
import dev.tandem.engine.serve.http.Json;
import dev.tandem.engine.serve.http.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The questions that runs are waiting on, and their answers. */
public record PermissionRoutes(Runs runs, Policy policy) {
    private record Reply(Optional<String> reply, Optional<String> message) {}

    private record Applied(boolean ok, String requestID, String reply, String status, boolean persistedRule) {}

    public List<Route> routes() {
        return List.of(
                Route.json(GET, "/permission", call -> list()),
                Route.json(POST, "/permission/{id}/reply", this::reply));
    }

    private List<Approval> pending() {
        return runs.active().stream()
                .filter(tracked -> tracked.run.parent().isEmpty())
                .flatMap(tracked -> tracked.run.pendingApprovals().stream())
                .toList();
    }

    private Object list() {
        List<ObjectNode> rules = new ArrayList<>();
        policy.rules().forEach(rule -> rules.add(Json.tree(WireRule.of(rule)).put("id", "host_" + rules.size())));
        List<ObjectNode> requests = Json.array(pending(), PermissionRoutes::shape);
        return Map.of("requests", requests, "rules", rules, "decisions", runs.decisions.list());
    }

    private Applied reply(Call call) {
        Reply request = call.body(Reply.class);
        String reply = request.reply().orElse("");
        String note = request.message().orElse("");
        Predicate<Approval> answer = switch (reply) {
            case "once", "allow" -> Approval::allow;
            case "always" -> Approval::allowAlways;
            case "reject", "deny" -> approval -> approval.deny(note);
            default ->
                throw new ApiException(
                        ErrorCode.APPROVAL_REPLY_INVALID,
                        "reply is '%s'; expected once, always, reject, allow or deny".formatted(reply));
        };
        String id = call.path("id");
        if (pending().stream().filter(approval -> approval.id().equals(id)).noneMatch(answer)) {
            throw new ApiException(
                    ErrorCode.NOT_FOUND,
                    "No request '%s' is open. It may have been answered, or its run may have ended.".formatted(id));
        }
        // "always" lasts as long as the server, and is not stored.
        return new Applied(true, id, reply, "applied", false);
    }

    /** A subagent's question belongs to the session that the client prompted. */
    static String leadSession(Approval approval) {
        Run run = approval.run();
        while (run.parent().isPresent()) {
            run = run.parent().get();
        }
        return run.sessionId();
    }

    static ObjectNode shape(Approval approval) {
        return Json.object()
                .put("id", approval.id())
                .put("requestID", approval.id())
                .put("sessionID", leadSession(approval))
                .put("agentID", approval.run().agent())
                .put("permission", approval.call().name())
                .put("pattern", approval.subject())
                .put("reason", approval.reason())
                .put("status", "pending")
                .put("requestedAtMs", approval.requested().toEpochMilli())
                .put("expiresAtMs", approval.expires().toEpochMilli())
                .put("tool", approval.call().name())
                .set("args", Json.readOrQuote(approval.call().argumentsJson()));
    }
}
