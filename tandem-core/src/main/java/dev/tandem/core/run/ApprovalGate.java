package dev.tandem.core.run;

import dev.tandem.core.agent.Permission;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.run.internal.policy.Verdict;
import java.util.Optional;
import java.util.concurrent.FutureTask;

/** Decides whether a call may run, and asks the approver where the policy says to. */
final class ApprovalGate {
    private ApprovalGate() {}

    /** Empty if the call may run; otherwise what to tell the model. */
    static Optional<String> refusal(Member member, String callId, CheckedCall call) throws InterruptedException {
        Verdict verdict = call.verdict();
        Team team = member.team;
        if (verdict.permission() == Permission.DENY) {
            return Optional.of("Denied, because " + verdict.reason() + ".");
        }
        if (verdict.isAllowed() || team.grants.contains(verdict.grant())) {
            return Optional.empty();
        }
        if (team.approver.isEmpty()) {
            return Optional.of(
                    "Denied: the call needs approval, because " + verdict.reason() + ", and there is nobody to ask.");
        }
        Approval approval = new Approval(
                member.run,
                ToolCallPart.of(callId, call.name(), call.argumentsJson()),
                call.subject(),
                verdict.reason(),
                team.limits.approvalTime);
        return switch (ask(member, team.approver.get(), approval)) {
            case ONCE -> Optional.empty();
            case ALWAYS -> {
                team.grants.add(verdict.grant());
                yield Optional.empty();
            }
            case DENIED -> Optional.of(("Denied by the user. " + approval.note()).strip());
            case EXPIRED -> Optional.of("Denied: nobody answered the request for approval in time.");
        };
    }

    private static Approval.Answer ask(Member member, Approver approver, Approval approval)
            throws InterruptedException {
        FutureTask<Approval> asking = new FutureTask<>(() -> consult(member, approver, approval), approval);
        member.run.opened(approval);
        boolean answered = false;
        try {
            member.setup.threads.execute(asking);
            answered = approval.await();
        } finally {
            approval.settle(Approval.Answer.EXPIRED, "");
            asking.cancel(!answered);
            member.run.settled(approval);
        }
        return approval.answer().orElseThrow();
    }

    private static void consult(Member member, Approver approver, Approval approval) {
        try {
            approver.ask(approval);
        } catch (InterruptedException e) {
            approval.settle(Approval.Answer.EXPIRED, "");
        } catch (Throwable e) {
            member.warn("The approver threw " + e);
            approval.deny("The approver failed.");
        }
    }
}
