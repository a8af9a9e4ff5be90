package dev.tandem.core.run;

import dev.tandem.core.change.internal.ChangeTracker;
import dev.tandem.core.internal.text.Clip;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.run.internal.recap.ChangedFiles;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.ToolResult;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs the tool calls of one answer. Neighbouring read-only calls run at once, and so do neighbouring tasks; any other
 * call runs alone, after those before it. Each call gets exactly one stored result: however the round ends,
 * or else when its run is resumed.
 */
final class ToolRound {
    private static final int MAX_PARALLEL_READS = 8;
    private static final Duration NO_LIMIT = Duration.ofNanos(Long.MAX_VALUE);
    private static final String NOT_STARTED = "The call was interrupted before it started.";

    private enum Kind {
        READ,
        TASK,
        ALONE
    }

    private static final class Slot {
        final ToolCallPart call;
        final int index;
        Object arguments;

        /** The files that changed during its batch, if it is the last of that. */
        List<String> changed = List.of();

        /** Null until the call is announced. */
        Tracer.@Nullable Span<ToolResult> span;

        @Nullable
        CheckedCall checked;

        @Nullable
        ToolJob job;

        @Nullable
        ToolResult result;

        Slot(ToolCallPart call, int index) {
            this.index = index;
            this.call = call;
            this.arguments = call.argumentsJson();
        }
    }

    private final Member member;
    private final Toolbox toolbox;
    private final Transcript transcript;
    private final RepeatGuard guard;
    private final ProjectInstructions project;
    private final Deque<Slot> unstored = new ArrayDeque<>();

    ToolRound(Member member, Toolbox toolbox, Transcript transcript, RepeatGuard guard, ProjectInstructions project) {
        this.project = project;
        this.member = member;
        this.toolbox = toolbox;
        this.transcript = transcript;
        this.guard = guard;
    }

    void run(List<ToolCallPart> calls) throws InterruptedException {
        for (int index = transcript.answeredCalls(); index < calls.size(); index++) {
            unstored.add(new Slot(calls.get(index), index));
        }
        try {
            while (!unstored.isEmpty()) {
                runBatch();
            }
        } catch (InterruptedException e) {
            boolean suspended = member.journal.isSuspended();
            List<Slot> over = unstored.stream()
                    .takeWhile(slot -> !suspended || !waitsForResume(slot))
                    .toList();
            abandon();
            store(over);
            throw e;
        } catch (RuntimeException | Error e) {
            abandon();
            throw e;
        }
    }

    /** A call that has not started can still be made, and a subagent can go on. */
    private boolean waitsForResume(Slot slot) {
        return kind(slot) == Kind.TASK || (slot.job == null && slot.result == null);
    }

    private Kind kind(Slot slot) {
        return toolbox.find(slot.call.name())
                .map(Tool::spec)
                .map(spec -> spec.name().equals(TaskTool.NAME) ? Kind.TASK : spec.isReadOnly() ? Kind.READ : Kind.ALONE)
                .orElse(Kind.READ);
    }

    private void runBatch() throws InterruptedException {
        Kind kind = kind(unstored.getFirst());
        List<Slot> batch = unstored.stream()
                .takeWhile(slot -> kind(slot) == kind)
                .limit(
                        switch (kind) {
                            case READ -> MAX_PARALLEL_READS;
                            case TASK -> Long.MAX_VALUE;
                            case ALONE -> 1;
                        })
                .toList();
        if (kind == Kind.TASK) {
            member.releaseSlot();
        }
        Optional<ChangeTracker> tracker = member.team.changes.filter(any -> kind != Kind.READ);
        int mark = tracker.map(ChangeTracker::mark).orElse(0);
        for (Slot slot : batch) {
            start(slot, kind);
        }
        for (Slot slot : batch) {
            if (slot.job != null) {
                finish(slot, slot.job.await());
            }
        }
        tracker.ifPresent(changes -> batch.get(batch.size() - 1).changed = changes.changedSince(mark));
        store(batch);
        member.acquireSlot();
    }

    private void start(Slot slot, Kind kind) throws InterruptedException {
        member.run.checkStop();
        Tracer.Span<ToolResult> span = announce(slot);
        member.journal.reach(slot.index);
        boolean again = member.journal.hasStarted();
        if (again && kind != Kind.TASK) {
            finish(slot, ToolResult.error(Transcript.INTERRUPTED));
            return;
        }
        CheckedCall call;
        try {
            CheckedCall checked = new Hooks(member).beforeTool(slot.call.id(), toolbox.check(slot.call));
            call = again ? checked.withTool(TaskTool.rejoining(member)) : checked;
        } catch (RuntimeException e) {
            finish(slot, ToolResult.error(Objects.requireNonNullElse(e.getMessage(), e.toString())));
            return;
        }
        slot.arguments = call.arguments();
        slot.checked = call;
        Optional<String> refusal = ApprovalGate.refusal(member, slot.call.id(), call);
        if (refusal.isPresent()) {
            finish(slot, ToolResult.error(refusal.get()));
            return;
        }
        member.run.checkStop();
        member.journal.starting();
        Setup setup = member.setup;
        slot.job = ToolJob.start(
                setup.threads,
                call.name(),
                kind == Kind.TASK ? NO_LIMIT : member.team.limits.toolTime,
                ToolJob.within(span, () -> new Hooks(member).execute(slot.call.id(), call)));
    }

    private Tracer.Span<ToolResult> announce(Slot slot) {
        Tracer.Span<ToolResult> span = slot.span;
        if (span == null) {
            span = member.setup.tracer.startToolCall(member.run, slot.call);
            slot.span = span;
            member.run.emit(new RunEvent.ToolCalled(slot.call));
        }
        return span;
    }

    private void finish(Slot slot, ToolResult raw) {
        // Redacted first, since half a key could not be found after the cut.
        ToolResult result = ToolJob.rewritten(
                raw, text -> Clip.middle(member.redact(text), member.team.limits.toolOutputChars), member::redact);
        slot.result = result;
        announce(slot).end(result);
        guard.note(slot.call.name(), slot.arguments, result.output());
        member.run.emit(new RunEvent.ToolFinished(slot.call, result));
    }

    private void store(List<Slot> slots) {
        List<ToolResultPart> parts = new ArrayList<>();
        for (Slot slot : slots) {
            ToolResult result = Objects.requireNonNull(slot.result);
            unstored.removeFirst();
            String nested = slot.checked == null || result.isError() ? "" : project.nested(slot.checked, parts);
            String output = result.output()
                    + ChangedFiles.note(slot.call.name(), result.output(), slot.changed)
                    + nested
                    + (unstored.isEmpty() && guard.warns() ? RepeatGuard.NOTICE : "");
            parts.add(
                    result.isError()
                            ? ToolResultPart.error(slot.call.id(), output)
                            : ToolResultPart.of(slot.call.id(), output));
        }
        if (!parts.isEmpty()) {
            transcript.append(Message.of(Role.TOOL, parts));
        }
    }

    private void abandon() {
        // The stop may have been seen before its interrupt, which would otherwise end the tools' time to clean up.
        Thread.interrupted();
        long now = System.nanoTime();
        for (Slot slot : unstored) {
            if (slot.job != null) {
                slot.job.interrupt();
            }
        }
        for (Slot slot : unstored) {
            if (slot.result == null) {
                String cause = slot.index < member.journal.startedCalls() ? Transcript.INTERRUPTED : NOT_STARTED;
                finish(slot, slot.job == null ? ToolResult.error(cause) : slot.job.resultAfterInterrupt(now));
            }
        }
    }
}
