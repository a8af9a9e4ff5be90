package dev.tandem.core.run;

import static java.util.Objects.requireNonNull;

import dev.tandem.core.message.Message;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.model.Usage;
import dev.tandem.core.tool.ToolResult;
import dev.tandem.core.window.Payload;
import dev.tandem.core.window.TokenAccount;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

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
        /** Neither gave a size, so a cautious one is assumed. */
        DEFAULT
    }

    private record Stamp(Run run, int sequence, long epochMillis) {}

    /** Set once, before any reader sees the event. */
    private volatile @Nullable Stamp stamp;

    private RunEvent() {}

    void stamp(Run run, int sequence) {
        stamp = new Stamp(run, sequence, System.currentTimeMillis());
    }

    public final Run run() {
        return requireNonNull(stamp).run();
    }

    /** Its place among its run's events, from 0. */
    public final long sequence() {
        return requireNonNull(stamp).sequence();
    }

    public final Instant time() {
        return Instant.ofEpochMilli(requireNonNull(stamp).epochMillis());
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
        Started() {}
    }

    /** Planning has gathered its context from the repository. */
    public static final class Planned extends RunEvent {
        private final boolean usedFallback;
        private final String repoContextJson;

        Planned(boolean usedFallback, String repoContextJson) {
            this.usedFallback = usedFallback;
            this.repoContextJson = repoContextJson;
        }

        /** Whether a plain search of files was used because the repo graph was not available. */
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

        MessageStored(long position, Message message) {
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

        WindowCut(long omittedMessages) {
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

        StepStarted(int step, int contextWindow, WindowSource windowSource, Payload payload) {
            this.step = step;
            this.contextWindow = contextWindow;
            this.windowSource = windowSource;
            this.tokens = payload.tokens();
            this.omittedMessages = payload.omittedMessages();
            this.shortenedResults = payload.shortenedResults();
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

        TextDelta(String text) {
            this.text = text;
        }

        public String text() {
            return text;
        }
    }

    /** The next piece of the model's reasoning. */
    public static final class ReasoningDelta extends RunEvent {
        private final String text;

        ReasoningDelta(String text) {
            this.text = text;
        }

        public String text() {
            return text;
        }
    }

    /** The request failed and will be sent again. Discard the text received for this step. */
    public static final class Retrying extends RunEvent {
        private final String cause;
        private final Duration delay;

        Retrying(String cause, Duration delay) {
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

        UsageReported(Usage usage) {
            this.usage = usage;
        }

        public Usage usage() {
            return usage;
        }
    }

    /** The model's call is about to be checked and run. */
    public static final class ToolCalled extends RunEvent {
        private final ToolCallPart call;

        ToolCalled(ToolCallPart call) {
            this.call = call;
        }

        public ToolCallPart call() {
            return call;
        }
    }

    /** A call awaits an answer. A subagent's questions appear in the run that the host started. */
    public static final class ApprovalRequested extends RunEvent {
        private final Approval approval;

        ApprovalRequested(Approval approval) {
            this.approval = approval;
        }

        public Approval approval() {
            return approval;
        }
    }

    /** A question is settled, and its {@link Approval#answer} says how. */
    public static final class ApprovalResolved extends RunEvent {
        private final Approval approval;

        ApprovalResolved(Approval approval) {
            this.approval = approval;
        }

        public Approval approval() {
            return approval;
        }
    }

    /** A {@code task} call has started another run, which has its own events. */
    public static final class SubagentStarted extends RunEvent {
        private final Run child;

        SubagentStarted(Run child) {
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

        ToolFinished(ToolCallPart call, ToolResult result) {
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

        Warning(String message) {
            this.message = message;
        }

        public String message() {
            return message;
        }
    }

    /** The last event. The session is free for the next run. */
    public static final class Finished extends RunEvent {
        private final RunResult result;

        Finished(RunResult result) {
            this.result = result;
        }

        public RunResult result() {
            return result;
        }
    }
}
