package dev.tandem.core.run;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.tandem.core.internal.storage.StoredJson;
import dev.tandem.core.model.FinishReason;
import dev.tandem.core.model.Usage;
import dev.tandem.core.session.SessionEntry;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run's entry in its session. The components are the stored format.
 *
 * @param position where its prompt is, or would have been, among the session's messages
 * @param reason null until it ends
 */
record StoredRun(
        String id,
        String sessionId,
        String agent,
        @JsonSetter(nulls = Nulls.SET) @Nullable String model,
        @JsonSetter(nulls = Nulls.SET) @Nullable Parent parent,
        long position,
        String started,
        String updated,
        int resumes,
        @JsonSetter(nulls = Nulls.SET) @Nullable StopReason reason,
        String detail,
        int steps,
        Spent usage,
        Progress progress) {

    /** The run that started a subagent, and the position of the answer that called for it. */
    record Parent(String sessionId, String runId, long position) {}

    record Spent(
            long inputTokens,
            long outputTokens,
            long cacheReadTokens,
            long cacheWriteTokens,
            @JsonSetter(nulls = Nulls.SET) @Nullable BigDecimal costUsd) {
        static Spent of(Usage usage) {
            return new Spent(
                    usage.inputTokens(),
                    usage.outputTokens(),
                    usage.cacheReadTokens(),
                    usage.cacheWriteTokens(),
                    usage.cost().orElse(null));
        }

        Usage toUsage() {
            Usage tokens = Usage.of(inputTokens, outputTokens).withCache(cacheReadTokens, cacheWriteTokens);
            return costUsd == null ? tokens : tokens.withCost(costUsd);
        }
    }

    /**
     * How far a run has got, and what it has used of the limits that tokens and steps do not show.
     *
     * @param unread what the host has sent to the run, and is not among the messages yet
     */
    record Progress(long elapsedMs, int subagents, Step step, List<String> unread) {}

    /**
     * The run's latest answer.
     *
     * @param number 0 before the first
     * @param position where the answer is stored, unless the run was cut off just before that
     * @param startedCalls no call of the answer from this index on has started
     * @param approval the question about the call at that index, if one was asked
     */
    record Step(
            int number,
            long position,
            FinishReason finish,
            int startedCalls,
            @JsonSetter(nulls = Nulls.SET) @Nullable String approval) {
        Step at(int calls, @Nullable String question) {
            return new Step(number, position, finish, calls, question);
        }
    }

    static StoredRun of(SessionEntry entry) {
        return StoredEntries.read(entry, StoredRun.class);
    }

    SessionEntry toEntry(boolean open) {
        return SessionEntry.deferred(SessionEntry.Kind.RUN, id, open, () -> StoredJson.write(this));
    }

    StoredRun cancelled(String cause) {
        return new StoredRun(
                id,
                sessionId,
                agent,
                model,
                parent,
                position,
                started,
                updated,
                resumes,
                StopReason.CANCELLED,
                cause,
                steps,
                usage,
                progress);
    }
}
