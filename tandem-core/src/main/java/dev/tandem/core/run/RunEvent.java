package dev.tandem.core.run;

import dev.tandem.core.message.Message;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.model.Usage;
import dev.tandem.core.tool.ToolResult;
import dev.tandem.core.window.TokenAccount;
import java.time.Duration;
import java.time.Instant;

/**
 * Something that happened in a run. Later releases may add kinds, so give a switch over them a default.
 *
 * <p>A run's events begin with one {@link Started} and end with one {@link Finished}. Each {@link ToolCalled} is followed
 * by one {@link ToolFinished}, and each {@link ApprovalRequested} by one {@link ApprovalResolved}, however the run ends.
 */
public abstract class RunEvent {
    /** Who said how large the model's window is. */
    public enum WindowSource {
        HOST,
        PROVIDER,
        /** Nobody did, so a cautious size is assumed. */
        DEFAULT
    }

    record Stamp(Run run, int sequence, long epochMillis) {}

    private final Stamp stamp;

    private RunEvent(Stamp stamp) {
        this.stamp = stamp;
    }

    public final Run run() {
        return stamp.run();
    }

    /** Its place among its run's events, from 0. */
    public final long sequence() {
        return stamp.sequence();
    }

    public final Instant time() {
        return Instant.ofEpochMilli(stamp.epochMillis());
    }

    /**
     * One line of JSON, for a log, a queue or a browser. It has {@code type}, such as {@code text_delta}, {@code run_id},
     * {@code session_id}, {@code agent}, {@code sequence} and {@code time}, and then this event's own values in snake case.
     * Later releases may add types and fields.
     */
    public final String toJson() {
        return RunEventJson.write(this);
    }

    @Override
    public final String toString() {
        return getClass().getSimpleName();
    }

    /** The first event. */
    public static final class Started extends RunEvent {
        Started(Stamp stamp) {
            super(stamp);
        }
    }

    /** Planning has gathered what it could of the repository. */
    public static final class Planned extends RunEvent {
        private final boolean usedFallback;
        private final String repoContextJson;

        Planned(Stamp stamp, boolean usedFallback, String repoContextJson) {
            super(stamp);
            this.usedFallback = usedFallback;
            this.repoContextJson = repoContextJson;
        }

        /** Whether plain discovery stood in for the repo graph. */
        public boolean usedFallback() {
            return usedFallback;
        }

        /** The {@code repo_context} record, as the status file has it. */
        public String repoContextJson() {
            return repoContextJson;
        }
    }

    /** A message is now in the session. */
    public static final class MessageStored extends RunEvent {
        private final long position;
        private final Message message;

        MessageStored(Stamp stamp, long position, Message message) {
            super(stamp);
            this.position = position;
            this.message = message;
        }

        public long position() {
            return position;
        }

        public Message message() {
            return message;
        }
    }

    /** The window has moved, and leaves out more of the conversation than it did. */
    public static final class WindowCut extends RunEvent {
        private final long omittedMessages;

        WindowCut(Stamp stamp, long omittedMessages) {
            super(stamp);
            this.omittedMessages = omittedMessages;
        }

        public long omittedMessages() {
            return omittedMessages;
        }
    }

    /** A request is about to go to the model. After an overflow, the same step starts again with less. */
    public static final class StepStarted extends RunEvent {
        private final int step;
        private final int contextWindow;
        private final WindowSource windowSource;
        private final TokenAccount tokens;
        private final long omittedMessages;
        private final int shortenedResults;

        StepStarted(
                Stamp stamp,
                int step,
                int contextWindow,
                WindowSource windowSource,
                TokenAccount tokens,
                long omittedMessages,
                int shortenedResults) {
            super(stamp);
            this.step = step;
            this.contextWindow = contextWindow;
            this.windowSource = windowSource;
            this.tokens = tokens;
            this.omittedMessages = omittedMessages;
            this.shortenedResults = shortenedResults;
        }

        /** From 1. */
        public int step() {
            return step;
        }

        /** The size of the model's window. After an overflow, requests may be built for less. */
        public int contextWindow() {
            return contextWindow;
        }

        public WindowSource windowSource() {
            return windowSource;
        }

        /** What fills the window, by our estimate. */
        public TokenAccount tokens() {
            return tokens;
        }

        public long omittedMessages() {
            return omittedMessages;
        }

        public int shortenedResults() {
            return shortenedResults;
        }
    }

    /** The next piece of the answer. */
    public static final class TextDelta extends RunEvent {
        private final String text;

        TextDelta(Stamp stamp, String text) {
            super(stamp);
            this.text = text;
        }

        public String text() {
            return text;
        }
    }

    /** The next piece of the model's reasoning. */
    public static final class ReasoningDelta extends RunEvent {
        private final String text;

        ReasoningDelta(Stamp stamp, String text) {
            super(stamp);
            this.text = text;
        }

        public String text() {
            return text;
        }
    }

    /** The request failed and will be sent again. This step's deltas so far are void. */
    public static final class Retrying extends RunEvent {
        private final String cause;
        private final Duration delay;

        Retrying(Stamp stamp, String cause, Duration delay) {
            super(stamp);
            this.cause = cause;
            this.delay = delay;
        }

        public String cause() {
            return cause;
        }

        public Duration delay() {
            return delay;
        }
    }

    /** What one request used, even one that failed or was cancelled. For an answer that came without a count, an estimate. */
    public static final class UsageReported extends RunEvent {
        private final Usage usage;

        UsageReported(Stamp stamp, Usage usage) {
            super(stamp);
            this.usage = usage;
        }

        public Usage usage() {
            return usage;
        }
    }

    /** The model's call is about to be checked and run. */
    public static final class ToolCalled extends RunEvent {
        private final ToolCallPart call;

        ToolCalled(Stamp stamp, ToolCallPart call) {
            super(stamp);
            this.call = call;
        }

        public ToolCallPart call() {
            return call;
        }
    }

    /** A call awaits an answer. A subagent's questions appear in the run that the host started. */
    public static final class ApprovalRequested extends RunEvent {
        private final Approval approval;

        ApprovalRequested(Stamp stamp, Approval approval) {
            super(stamp);
            this.approval = approval;
        }

        public Approval approval() {
            return approval;
        }
    }

    /** A question is settled, and its {@link Approval#answer} says how. */
    public static final class ApprovalResolved extends RunEvent {
        private final Approval approval;

        ApprovalResolved(Stamp stamp, Approval approval) {
            super(stamp);
            this.approval = approval;
        }

        public Approval approval() {
            return approval;
        }
    }

    /** A {@code task} call has started another run, which has its own events. */
    public static final class SubagentStarted extends RunEvent {
        private final Run child;

        SubagentStarted(Stamp stamp, Run child) {
            super(stamp);
            this.child = child;
        }

        public Run child() {
            return child;
        }
    }

    /** A call has run, failed, been refused or been interrupted. */
    public static final class ToolFinished extends RunEvent {
        private final ToolCallPart call;
        private final ToolResult result;

        ToolFinished(Stamp stamp, ToolCallPart call, ToolResult result) {
            super(stamp);
            this.call = call;
            this.result = result;
        }

        public ToolCallPart call() {
            return call;
        }

        public ToolResult result() {
            return result;
        }
    }

    /** Something that the host should know, though the run goes on. */
    public static final class Warning extends RunEvent {
        private final String message;

        Warning(Stamp stamp, String message) {
            super(stamp);
            this.message = message;
        }

        public String message() {
            return message;
        }
    }

    /** The last event. The session is free for the next run. */
    public static final class Finished extends RunEvent {
        private final RunResult result;

        Finished(Stamp stamp, RunResult result) {
            super(stamp);
            this.result = result;
        }

        public RunResult result() {
            return result;
        }
    }
}
