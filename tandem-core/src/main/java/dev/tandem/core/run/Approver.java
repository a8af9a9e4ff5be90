package dev.tandem.core.run;

/** Who is asked about a call for which the policy says "ask". Without one, such calls are denied. */
@FunctionalInterface
public interface Approver {
    /** Says yes to everything that the policy does not deny. */
    Approver ALLOW_ALL = Approval::allow;

    /** Leaves the answer to whoever watches the run's events or its {@link Run#pendingApprovals}. */
    Approver DEFERRED = approval -> {};

    /**
     * Is called on a thread of its own, and may block. It may answer now, or see that any thread does so later. If it
     * throws, the call is denied. It is interrupted once the answer is no longer wanted.
     */
    void ask(Approval approval) throws InterruptedException;
}
