package dev.tandem.core.run;

import dev.tandem.core.model.Usage;
import java.util.Optional;

/** What a run has spent. A subagent's spending is also that of every run above it. */
final class Budget {
    private final Optional<Budget> parent;
    private final Limits limits;
    private int steps;
    private int reservedSteps;
    private Usage usage = Usage.NONE;

    Budget(Limits limits, Optional<Budget> parent) {
        this.limits = limits;
        this.parent = parent;
    }

    /** Counts what a resumed run had spent. The runs above it have counted that already. */
    synchronized void restore(StoredRun earlier) {
        steps = earlier.steps();
        reservedSteps = steps;
        usage = earlier.usage().toUsage();
    }

    /** Claims a step from the team's budget, or says which limit is reached. */
    synchronized Optional<Run.Stop> claimStep() {
        if (parent.isPresent()) {
            return parent.get().claimStep();
        }
        Optional<Run.Stop> spent = tokenLimitReached();
        if (spent.isPresent()) {
            return spent;
        }
        if (reservedSteps >= limits.steps) {
            return Optional.of(
                    new Run.Stop(StopReason.STEP_LIMIT, "The run used its %d steps".formatted(limits.steps)));
        }
        reservedSteps++;
        return Optional.empty();
    }

    synchronized Optional<Run.Stop> tokenLimitReached() {
        if (parent.isPresent()) {
            return parent.get().tokenLimitReached();
        }
        return usage.inputTokens() + usage.outputTokens() < limits.tokens
                ? Optional.empty()
                : Optional.of(
                        new Run.Stop(StopReason.TOKEN_LIMIT, "The run used its %d tokens".formatted(limits.tokens)));
    }

    synchronized void countStep() {
        steps++;
        parent.ifPresent(Budget::countStep);
    }

    synchronized void charge(Usage used) {
        usage = usage.plus(used);
        parent.ifPresent(above -> above.charge(used));
    }

    synchronized int steps() {
        return steps;
    }

    synchronized Usage usage() {
        return usage;
    }
}
