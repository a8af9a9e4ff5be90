package dev.tandem.core.run;

import dev.tandem.core.agent.Permission;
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
        // Only a task is reached again after it has started. It was approved then, and its subagent goes on.
        if (member.journal.hasStarted()) {
            return Optional.empty();
        }
        Optional<StoredApproval> earlier = member.journal.earlierQuestion(call);
        if (earlier.isEmpty() && (verdict.isAllowed() || team.grants.contains(verdict.grant()))) {
            return Optional.empty();
        }
        if (earlier.isEmpty() && team.approver.isEmpty()) {
            return Optional.of(
                    "Denied: the call needs approval, because " + verdict.reason() + ", and there is nobody to ask.");
        }
        StoredApproval question =
                earlier.orElseGet(() -> StoredApproval.ask(member.run, callId, call, team.limits.approvalTime));
        if (earlier.isEmpty()) {
            member.journal.asking(question);
        }
        Approval approval = new Approval(
                member.run, question, Optional.of(member.setup.sessions).filter(store -> member.journal.isKept()));
        if (question.isLate()) {
            approval.settle(Approval.Answer.EXPIRED, "");
        }
        if (approval.answer().isEmpty()) {
            ask(member, team.approver.orElse(Approver.DEFERRED), approval);
        }
        return switch (approval.answer().orElseThrow()) {
            case ONCE -> Optional.empty();
            case ALWAYS -> {
                team.grants.add(verdict.grant());
                yield Optional.empty();
            }
            case DENIED -> Optional.of(("Denied by the user. " + approval.note()).strip());
            case EXPIRED -> Optional.of("Denied: nobody answered the request for approval in time.");
        };
    }

    private static void ask(Member member, Approver approver, Approval approval) throws InterruptedException {
        FutureTask<Approval> asking = new FutureTask<>(() -> consult(member, approver, approval), approval);
        member.run.opened(approval);
        boolean answered = false;
        try {
            member.setup.threads.execute(asking);
            answered = approval.await();
        } finally {
            if (member.journal.isSuspended()) {
                approval.withdraw();
            }
            approval.settle(Approval.Answer.EXPIRED, "");
            asking.cancel(!answered);
            member.run.settled(approval);
        }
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
