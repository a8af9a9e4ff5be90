package dev.tandem.core.run;

import dev.tandem.core.message.Message;
import dev.tandem.core.model.FinishReason;
import dev.tandem.core.model.ModelResponse;
import dev.tandem.core.session.SessionEntry;
import dev.tandem.core.session.SessionLease;
import dev.tandem.core.session.SessionStore;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a run's record in its session, always ahead of what it describes. An answer's usage is stored before the answer,
 * and a call is noted as started before it starts. So whenever the process dies, a call that is not noted has not run.
 */
final class RunJournal {
    private final Member member;
    private final SessionStore store;

    /** The record as a run that is being resumed left it. */
    private final Optional<StoredRun> earlier;

    /** Present from the run's start to its end, if the store keeps entries. */
    private Optional<SessionLease> lease = Optional.empty();

    private long position;
    private StoredRun.Step step = new StoredRun.Step(0, 0, FinishReason.COMPLETE, 0, null);
    private StoredRun.@Nullable Parent parent;

    /** The index of the call that the round has reached. */
    private int call;

    /** The subagents that the latest answer started before the run was cut off, until their calls take them. */
    private final List<RunRecord> subagents = new ArrayList<>();

    private final List<Message> unread = new ArrayList<>();

    RunJournal(Member member, Optional<StoredRun> earlier) {
        this.member = member;
        this.store = member.setup.sessions;
        this.earlier = earlier;
    }

    boolean isResumed() {
        return earlier.isPresent();
    }

    synchronized boolean isKept() {
        return lease.isPresent();
    }

    /** Writes the first record, before the prompt is stored. A new run ends one that was cut off in its session. */
    void begin(SessionLease held, Transcript transcript) {
        if (!isResumed()) {
            transcript.closeOpenCalls();
        }
        List<SessionEntry> runs;
        try {
            runs = store.entries(member.run.sessionId(), SessionEntry.Kind.RUN);
        } catch (UnsupportedOperationException keepsNoEntries) {
            return;
        }
        runs.stream()
                .filter(entry -> entry.isOpen() && !entry.id().equals(member.run.id()))
                .map(StoredRun::of)
                .forEach(cutOff -> {
                    unread(cutOff, transcript).forEach(transcript::append);
                    StoredEntries.abandon(store, cutOff, "The run was cut off, and a new prompt took its place");
                });
        if (member.depth == 0) {
            held.saveEntry(StoredRequest.of(member).toEntry(member.run.id()));
        }
        List<Message> waiting = earlier.map(run -> unread(run, transcript)).orElse(List.of());
        member.run.inbox.keepWith(this::received, waiting);
        synchronized (this) {
            position = transcript.end();
            parent = member.parent.map(above -> above.journal.asParent()).orElse(null);
            earlier.ifPresent(this::restore);
            unread.addAll(waiting);
            lease = Optional.of(held);
        }
        save();
    }

    /** The run may have been cut off between storing the first of them and noting that. */
    private static List<Message> unread(StoredRun run, Transcript transcript) {
        List<Message> waiting =
                run.progress().unread().stream().map(Message::user).toList();
        return !waiting.isEmpty() && transcript.endsWith(waiting.get(0)) ? waiting.subList(1, waiting.size()) : waiting;
    }

    private synchronized void received(Message message) {
        unread.add(message);
        try {
            write();
        } catch (RuntimeException e) {
            unread.remove(unread.size() - 1);
            throw e;
        }
    }

    /** Notes that a message that the host sent is now among the session's. */
    synchronized void delivered(Message message) {
        unread.remove(message);
        write();
    }

    private synchronized StoredRun.Parent asParent() {
        return new StoredRun.Parent(member.run.sessionId(), member.run.id(), step.position());
    }

    private void restore(StoredRun run) {
        position = run.position();
        step = run.progress().step();
        member.team.spawned.accumulateAndGet(run.progress().subagents(), Math::max);
        StoredEntries.subagents(store, run.sessionId(), run.id()).stream()
                .filter(child -> asParent().equals(child.stored.parent()))
                .forEach(subagents::add);
    }

    /** Whether the run is stopping in order to be resumed, which needs a store that keeps its record. */
    boolean isSuspended() {
        return isKept() && member.run.isSuspended();
    }

    /** The answer that a resumed run had stored and not finished with. Ask before the first step. */
    synchronized Optional<ModelResponse> openAnswer(Transcript transcript) {
        return transcript
                .openAnswer(step.position())
                .filter(answer -> step.number() > 0)
                .map(answer -> ModelResponse.of(answer).withFinishReason(step.finish()));
    }

    /** The number of the step to begin with: that of the open answer or of one that was lost, or else the next. */
    synchronized int firstStep(Transcript transcript) {
        boolean isOver =
                step.position() < transcript.end() && openAnswer(transcript).isEmpty();
        return step.number() == 0 || isOver ? step.number() + 1 : step.number();
    }

    /** Notes an answer that is about to be stored. */
    void answered(int number, long answerPosition, FinishReason finish) {
        synchronized (this) {
            moveTo(new StoredRun.Step(number, answerPosition, finish, 0, null));
            subagents.clear();
        }
        save();
    }

    /** Moves on to a call of the latest answer. Calls are reached in order. */
    synchronized void reach(int index) {
        call = index;
    }

    synchronized int startedCalls() {
        return step.startedCalls();
    }

    /** Whether the call that was reached may have started before the run was cut off. */
    synchronized boolean hasStarted() {
        return call < step.startedCalls();
    }

    /** The question that was asked about this very call before the run was cut off. */
    synchronized Optional<StoredApproval> earlierQuestion(CheckedCall checked) {
        return Optional.ofNullable(step.approval())
                .filter(id -> call == step.startedCalls())
                .flatMap(id -> StoredApproval.find(store, member.run.sessionId(), id))
                .filter(question -> question.call().name().equals(checked.name())
                        && question.call().arguments().equals(checked.argumentsJson()));
    }

    /** Stores a new question about the call that was reached. */
    synchronized void asking(StoredApproval question) {
        moveTo(step.at(call, question.id()));
        save();
        lease.ifPresent(held -> held.saveEntry(question.toEntry()));
    }

    /** Notes that the call that was reached is about to start. */
    synchronized void starting() {
        if (!hasStarted()) {
            moveTo(step.at(call + 1, null));
            save();
        }
    }

    /** A resumed run leaves its old question unanswered if a hook or a rule now denies or changes that call. */
    private void moveTo(StoredRun.Step next) {
        Optional.ofNullable(step.approval())
                .filter(id -> isResumed())
                .flatMap(id -> StoredApproval.find(store, member.run.sessionId(), id))
                .ifPresent(left -> left.settled(Approval.Answer.EXPIRED, "").saveIfOpen(store));
        step = next;
    }

    /** Takes the subagent that a call with this agent and prompt started before the run was cut off, if it did. */
    synchronized Optional<RunRecord> takeSubagent(String agent, Message prompt) {
        Optional<RunRecord> found = subagents.stream()
                .filter(child -> child.agent().equals(agent)
                        && store.read(child.sessionId(), 0, 1).stream()
                                .anyMatch(first -> first.message().equals(prompt)))
                .findFirst();
        found.ifPresent(subagents::remove);
        return found;
    }

    /** A subagent's spending is also that of the runs above it, so their records follow. */
    private void save() {
        write();
        member.parent.ifPresent(above -> above.journal.save());
    }

    private synchronized void write() {
        lease.ifPresent(held -> held.saveEntry(record(null, "").toEntry(true)));
    }

    /** Writes the outcome. The record of a suspended run stays open, and so do its questions. */
    synchronized void end(RunResult result) {
        Optional<SessionLease> last = lease;
        lease = Optional.empty();
        StoredRun run = record(result.reason(), result.detail());
        boolean open = result.reason() == StopReason.CANCELLED && member.run.isSuspended();
        try {
            last.ifPresent(held -> held.saveEntry(run.toEntry(open)));
            if (last.isPresent() && isResumed() && !open) {
                StoredEntries.abandonWork(store, run, "The run that started it ended without it");
            }
        } catch (RuntimeException e) {
            member.warn("The run's record could not be stored: " + e.getMessage());
        }
    }

    private StoredRun record(@Nullable StopReason reason, String detail) {
        Run run = member.run;
        Instant now = Instant.now();
        long elapsed = Duration.between(run.started(), now).toMillis()
                + earlier.map(before -> before.progress().elapsedMs()).orElse(0L);
        return new StoredRun(
                run.id(),
                run.sessionId(),
                run.agent(),
                member.model.name().orElse(null),
                parent,
                position,
                earlier.map(StoredRun::started).orElse(run.started().toString()),
                now.toString(),
                earlier.map(before -> before.resumes() + 1).orElse(0),
                reason,
                detail,
                member.budget.steps(),
                StoredRun.Spent.of(member.budget.usage()),
                new StoredRun.Progress(
                        elapsed,
                        member.team.spawned.get(),
                        step,
                        unread.stream().map(Message::text).toList()));
    }
}
