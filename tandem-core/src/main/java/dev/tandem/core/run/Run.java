package dev.tandem.core.run;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One execution of a session: a handle to watch, steer, await and cancel it. Safe for many threads. */
public final class Run {
    /** How long {@link #await} gives listeners to catch up. */
    private static final Duration LISTENER_GRACE = Duration.ofSeconds(1);

    private static final Stop SUSPENDED = new Stop(StopReason.CANCELLED, "The run was suspended, and can be resumed");

    /** A reason to end, with its cause in words. */
    record Stop(StopReason reason, String detail) {}

    private final String id;
    private final Instant started = Instant.now();
    private final String sessionId;
    private final String agent;
    private final Optional<Run> parent;
    private final Instant deadline;
    private final EventLog log;
    private final CompletableFuture<RunResult> result = new CompletableFuture<>();
    private final List<Approval> approvals = new CopyOnWriteArrayList<>();
    private final List<Run> children = new CopyOnWriteArrayList<>();

    private final Map<String, String> attributes;
    final Inbox inbox = new Inbox();

    private final Object lock = new Object();
    private @Nullable Thread worker;
    private @Nullable Stop stop;
    private boolean ending;

    Run(
            String id,
            String sessionId,
            String agent,
            Optional<Run> parent,
            Duration timeLimit,
            Executor threads,
            Map<String, String> attributes) {
        this.id = id;
        this.attributes = attributes;
        this.sessionId = sessionId;
        this.agent = agent;
        this.parent = parent;
        this.deadline = parent.map(Run::deadline).orElse(started.plus(timeLimit));
        this.log = new EventLog(threads);
    }

    public String id() {
        return id;
    }

    public String sessionId() {
        return sessionId;
    }

    public String agent() {
        return agent;
    }

    public Instant started() {
        return started;
    }

    /** What the host {@linkplain RunRequest#withAttribute attached}. A subagent has its parent's. */
    public Map<String, String> attributes() {
        return attributes;
    }

    /**
     * Sends the agent a message from the user. It is saved in the run's record before this returns, and joins the
     * conversation, with a {@link RunEvent.MessageStored}, when the current step is done. The run does not complete
     * before the model has seen it. If the run fails or is cancelled first, the message is stored for the session's
     * next run.
     *
     * @return false if the run has ended, so that the message needs a new one
     * @throws IllegalArgumentException if the text is blank, or cannot fit the window
     * @throws IllegalStateException if 100 messages are waiting
     */
    public boolean send(String text) {
        if (text.isBlank()) {
            throw new IllegalArgumentException("The message is empty");
        }
        return inbox.add(text);
    }

    /** The run whose {@code task} call started this one. */
    public Optional<Run> parent() {
        return parent;
    }

    /** The subagents that it has started so far, oldest first. */
    public List<Run> children() {
        return List.copyOf(children);
    }

    /**
     * Every event from the first, each as it happens. Iteration blocks, and ends after {@link RunEvent.Finished}. An
     * interrupt ends it with a {@link CancellationException}, and leaves the run going.
     */
    public Iterable<RunEvent> events() {
        return log;
    }

    /**
     * Tells the listener of every event from the first, in order, one at a time, on another thread than the run's. A
     * listener that is slow or throws harms neither the run nor other listeners.
     */
    public Run subscribe(Consumer<? super RunEvent> listener) {
        log.subscribe(listener);
        return this;
    }

    /** The open questions of this run and its descendants. */
    public List<Approval> pendingApprovals() {
        return Stream.concat(approvals.stream(), children.stream().flatMap(child -> child.pendingApprovals().stream()))
                .filter(approval -> approval.answer().isEmpty())
                .toList();
    }

    /** Waits for the end, and up to a second more for listeners to hear of it. An interrupt leaves the run going. */
    public RunResult await() throws InterruptedException {
        return await(Duration.ofNanos(Long.MAX_VALUE)).orElseThrow();
    }

    /** Like {@link #await()}, but empty if the run is still going after this long. */
    public Optional<RunResult> await(Duration timeout) throws InterruptedException {
        Optional<RunResult> ended = awaitResult(timeout);
        if (ended.isPresent()) {
            log.awaitListeners(LISTENER_GRACE);
        }
        return ended;
    }

    Optional<RunResult> awaitResult(Duration timeout) throws InterruptedException {
        try {
            return Optional.of(result.get(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS));
        } catch (TimeoutException e) {
            return Optional.empty();
        } catch (ExecutionException e) {
            throw new IllegalStateException("A run's result is never exceptional", e);
        }
    }

    /** Completes, never exceptionally, when the run has ended. Cancelling it does not cancel the run. */
    public CompletableFuture<RunResult> result() {
        return result.copy();
    }

    public boolean isDone() {
        return result.isDone();
    }

    /**
     * Asks the run to end, without waiting: the model's stream is dropped, tools are interrupted, their processes are
     * killed, and subagents are cancelled. Returns false if it was ending already.
     */
    public boolean cancel() {
        return stop(new Stop(StopReason.CANCELLED, "The run was cancelled"));
    }

    /**
     * Stops the run that the host started, as {@link #cancel} does, but so that it can be {@linkplain RunRequest#resume
     * resumed}: its open questions stay open in the store, and calls that have not started are left for then. Its result
     * is {@link StopReason#CANCELLED}. Returns false if it was ending already.
     */
    public boolean suspend() {
        return root().stop(SUSPENDED);
    }

    boolean isSuspended() {
        Run root = root();
        synchronized (root.lock) {
            return SUSPENDED.equals(root.stop);
        }
    }

    boolean stop(Stop why) {
        synchronized (lock) {
            if (stop != null || ending) {
                return false;
            }
            stop = why;
            if (worker != null) {
                worker.interrupt();
            }
        }
        children.forEach(child -> child.stop(why));
        return true;
    }

    /** Makes this thread the one that a stop interrupts. */
    void enter() {
        synchronized (lock) {
            worker = Thread.currentThread();
        }
    }

    /** Throws if a stop was asked for, even if a model or a store has swallowed the interrupt. */
    void checkStop() throws InterruptedException {
        synchronized (lock) {
            if (stop != null) {
                throw new InterruptedException();
            }
        }
    }

    /** Refuses further stops, and gives the one that was asked for. No interrupt of ours arrives after this. */
    Optional<Stop> leave() {
        synchronized (lock) {
            ending = true;
            worker = null;
            Thread.interrupted();
            return Optional.ofNullable(stop);
        }
    }

    void adopt(Run child) {
        children.add(child);
        emit(new RunEvent.SubagentStarted(child));
    }

    /** When the time limit ends the run. A subagent has the deadline of the run that the host started. */
    Instant deadline() {
        return deadline;
    }

    Run root() {
        return parent.map(Run::root).orElse(this);
    }

    void opened(Approval approval) {
        approvals.add(approval);
        root().emit(new RunEvent.ApprovalRequested(approval));
    }

    void settled(Approval approval) {
        approvals.remove(approval);
        root().emit(new RunEvent.ApprovalResolved(approval));
    }

    void emit(RunEvent event) {
        log.add(this, event);
    }

    void finish(RunResult outcome, Tracer.Span<RunResult> span) {
        try {
            emit(new RunEvent.Finished(outcome));
            span.end(outcome);
        } finally {
            result.complete(outcome);
        }
    }

    @Override
    public String toString() {
        return "%s of %s in %s".formatted(id, agent, sessionId);
    }
}
