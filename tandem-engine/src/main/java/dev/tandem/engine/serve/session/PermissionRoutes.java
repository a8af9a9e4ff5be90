package dev.tandem.engine.serve.session;

import static dev.tandem.engine.serve.http.Route.Method.GET;
import static dev.tandem.engine.serve.http.Route.Method.POST;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.run.Approval;
import dev.tandem.core.run.PendingApproval;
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

    /** A run of this server hears a live answer at once. Any other finds it in the store. */
    private record Answer(Predicate<Approval> live, Predicate<PendingApproval> stored) {}

    private record Applied(boolean ok, String requestID, String reply, String status, boolean persistedRule) {}

    public List<Route> routes() {
        return List.of(
                Route.json(GET, "/permission", call -> list()),
                Route.json(POST, "/permission/{id}/reply", this::reply));
    }

    private List<Approval> live() {
        return runs.active().stream()
                .filter(tracked -> tracked.run.parent().isEmpty())
                .flatMap(tracked -> tracked.run.pendingApprovals().stream())
                .toList();
    }

    /** Also those of runs that were cut off, and of other processes. */
    private List<PendingApproval> stored() {
        return PendingApproval.list(runs.sessions.store);
    }

    private Object list() {
        List<ObjectNode> rules = new ArrayList<>();
        policy.rules().forEach(rule -> rules.add(Json.tree(WireRule.of(rule)).put("id", "host_" + rules.size())));
        List<WireQuestion> requests = Json.array(stored(), WireQuestion::of);
        return Map.of("requests", requests, "rules", rules, "decisions", runs.decisions.list());
    }

    private Applied reply(Call call) {
        Reply request = call.body(Reply.class);
        String reply = request.reply().orElse("");
        String note = request.message().orElse("");
        Answer answer = switch (reply) {
            case "once", "allow" -> new Answer(Approval::allow, PendingApproval::allow);
            case "always" -> new Answer(Approval::allowAlways, PendingApproval::allowAlways);
            case "reject", "deny" -> new Answer(approval -> approval.deny(note), approval -> approval.deny(note));
            default ->
                throw new ApiException(
                        ErrorCode.APPROVAL_REPLY_INVALID,
                        "reply is '%s'; expected once, always, reject, allow or deny".formatted(reply));
        };
        String id = call.path("id");
        if (live().stream().filter(approval -> approval.id().equals(id)).noneMatch(answer.live())
                && stored().stream()
                        .filter(approval -> approval.id().equals(id))
                        .noneMatch(answer.stored())) {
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
}
