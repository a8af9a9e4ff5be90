package dev.tandem.core.run;

import dev.tandem.core.change.Changes;
import dev.tandem.core.change.internal.ChangeSet;
import dev.tandem.core.model.Usage;
import dev.tandem.core.tool.internal.RecordJson;
import java.util.Optional;

/** How a run ended. */
public final class RunResult {
    private final StopReason reason;
    private final String detail;
    private final String text;
    private final int steps;
    private final Usage usage;

    /** Set once, before anyone else sees the result. */
    private Changes changes = ChangeSet.NONE;

    RunResult(StopReason reason, String detail, String text, int steps, Usage usage) {
        this.reason = reason;
        this.detail = detail;
        this.text = text;
        this.steps = steps;
        this.usage = usage;
    }

    public StopReason reason() {
        return reason;
    }

    public boolean isCompleted() {
        return reason == StopReason.COMPLETED;
    }

    /** The cause in words, if the run did not complete. Otherwise empty. */
    public String detail() {
        return detail;
    }

    /** The text of the model's last answer, which is the final answer only if the run completed. */
    public String text() {
        return text;
    }

    /**
     * The answer that {@link RunRequest#withAnswer} asked for. Empty if the run did not complete.
     *
     * @throws IllegalArgumentException if the run was not asked for this record, and its text does not fit
     */
    public <R extends Record> Optional<R> answer(Class<R> type) {
        return isCompleted() ? Optional.of(RecordJson.read(type, text, Optional.empty())) : Optional.empty();
    }

    /** How many answers the model gave, to this run and to its subagents. */
    public int steps() {
        return steps;
    }

    /** What this run and its subagents used. Where a provider reports nothing, it is an estimate. */
    public Usage usage() {
        return usage;
    }

    /**
     * What the run and its subagents changed in the workspace, through any tool, however the run ended. A subagent's own
     * result has none.
     */
    public Changes changes() {
        return changes;
    }

    void setChanges(Changes found) {
        changes = found;
    }

    /** The final answer, or else why there is none. */
    @Override
    public String toString() {
        return isCompleted() ? text : reason + ": " + detail;
    }
}
