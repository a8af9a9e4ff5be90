package dev.tandem.core.fleet;

import dev.tandem.core.fleet.AgentEvent.Kind;
import dev.tandem.core.fleet.AgentProcess.Fault;
import dev.tandem.core.fleet.AgentProcess.SessionGone;
import dev.tandem.core.fleet.AgentProcess.TurnOver;
import dev.tandem.core.fleet.AgentProcess.Verdict;
import dev.tandem.core.fleet.internal.process.Child;
import dev.tandem.core.fleet.internal.process.Command;
import dev.tandem.core.fleet.internal.process.Launcher;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Drives one agent's processes through its turns, and restarts them. It has no thread: its owner calls {@link #step}
 * and the commands, one at a time.
 *
 * <p>The host may die between any two statements, so what is about to be done to the outside world is committed first:
 * a process is recorded before it may run, an input before it is delivered, and a process's files are removed only once
 * the stored state no longer names it. The constructor then needs only the last commit. That also handles a
 * failed write: the owner drops this supervisor and makes another.
 */
final class Supervisor {
    static final String INSTRUCTIONS = "instructions.md";

    private static final int LINES_PER_STEP = 256;

    /** This many lines are committed one by one, so that they never wait for a turn's end. More are a backlog. */
    private static final int LIVE_LINES = 4;

    private static final long BYTES_PER_STEP = 256 << 10;
    private static final long RECYCLE_BYTES = 64L << 20;
    private static final long MAX_OUTPUT_BYTES = 1L << 30;
    private static final Duration PROBE_LIMIT = Duration.ofMinutes(1);
    private static final Duration INTERRUPT_GRACE = Duration.ofSeconds(5);
    private static final long POLL_NANOS = Duration.ofMillis(25).toNanos();

    /** A shell reports death by a signal as this plus the signal's number. */
    private static final int SIGNALLED = 128;

    final AgentStateWriter writer;
    final Turns turns;
    final Delegations delegations;
    final TouchedFiles files;

    private final AgentRecord agent;
    private final CliDriver driver;
    private final FleetContext fleet;
    private final StoredState stored;
    private final Launcher launcher;
    private final CliRequest newSession;
    private final Consumer<AgentStatus> onStatus;
    private @Nullable AgentProcess running;
    private boolean foundDead;
    private long restartAt;
    private long interruptedAt;
    private long polledAt;

    Supervisor(
            AgentRecord agent,
            Path folder,
            CliDriver driver,
            FleetContext fleet,
            AgentStateWriter writer,
            Consumer<AgentStatus> onStatus)
            throws IOException {
        this.agent = agent;
        this.driver = driver;
        this.fleet = fleet;
        this.writer = writer;
        this.stored = writer.stored;
        this.onStatus = onStatus;
        this.files = new TouchedFiles(agent.spec().directory(), folder, fleet.fleetFolder());
        this.delegations = new Delegations(agent, writer, () -> fleet.team(agent.id()));
        this.turns = new Turns(writer, files, delegations);
        this.launcher = fleet.launchers().apply(folder.resolve("process"));
        this.newSession = CliRequest.of(agent.spec(), folder.resolve(INSTRUCTIONS), fleet.environment());
        restartAt = now();
        interruptedAt = now();
        polledAt = now() - POLL_NANOS;
        StoredState.Launch launch = stored.process;
        launcher.sweep(Optional.ofNullable(launch).map(StoredState.Launch::name));
        if (launch != null) {
            CliRun run =
                    launch.probe() ? driver.probe(newSession).orElseThrow() : driver.run(request(launch.resumed()));
            AgentProcess found = watch(launcher.reattach(launch.name(), launch.turnOffset(), launch.inputs()), run);
            found.catchUp();
            foundDead = found.child.poll().filter(exit -> exit.code().isEmpty()).isPresent();
        }
    }

    AgentStatus status() {
        OptionalLong pid = running == null ? OptionalLong.empty() : running.child.pid();
        return new AgentStatus(agent, stored, writer.lastSequence(), pid);
    }

    void commit() throws IOException {
        writer.commit(() -> onStatus.accept(status()));
    }

    /** Does what is due. Returns whether more may be due at once. */
    boolean step() throws IOException {
        boolean busy = running != null && monitor(running);
        if (!busy && (running == null || (running.run.servesManyTurns() && stored.turn == null))) {
            busy = advance();
        }
        if (busy) {
            commit();
        }
        return busy;
    }

    /** Whether only a command can give it something to do. */
    boolean isAsleep() {
        return running == null && (stored.halted || stored.state == AgentState.IDLE);
    }

    private boolean advance() throws IOException {
        if (stored.state == AgentState.SPAWNING) {
            probe();
        } else if (stored.state == AgentState.ERROR) {
            if (stored.halted || now() - restartAt < 0) {
                return false;
            }
            writer.enter(AgentState.IDLE, "");
        } else if (stored.turn != null) {
            if (stored.state == AgentState.IDLE) {
                writer.enter(AgentState.WORKING, "");
            }
            prompt();
        } else if (running != null && running.child.outputBytes() > RECYCLE_BYTES) {
            retire(running);
        } else if (!stored.queue.isEmpty()) {
            turns.beginNext();
            prompt();
        } else {
            return false;
        }
        return true;
    }

    private void probe() throws IOException {
        try {
            Optional<CliRun> probe =
                    agent.spec().contextWindow() > 0 ? Optional.empty() : fromDriver(() -> driver.probe(newSession));
            if (probe.isPresent()) {
                launch(probe.get(), Optional.of(""), true);
                return;
            }
        } catch (CannotLaunch e) {
            writer.warn("The model's window is unknown: " + e.getMessage());
        }
        writer.enter(AgentState.IDLE, "");
    }

    /** Gives the open turn to the program, starting it if need be. */
    private void prompt() throws IOException {
        if (running != null) {
            write(running, running.run.prompt(turns.prompt()));
            return;
        }

        try {
            CliRun run = fromDriver(() -> driver.run(request(stored.session)));
            String text = turns.prompt();
            String input = fromDriver(() -> run.prompt(text));
            launch(run, run.servesManyTurns() ? Optional.empty() : Optional.of(input), false);
            if (running != null && run.servesManyTurns()) {
                write(running, input);
            }
        } catch (CannotLaunch e) {
            halt("" + e.getMessage());
        }
    }

    /** A driver may come from another jar, built for another release. Asking it again would fail again, for ever. */
    private <T> T fromDriver(Supplier<T> question) throws CannotLaunch {
        try {
            return question.get();
        } catch (RuntimeException | LinkageError e) {
            throw new CannotLaunch("The %s driver cannot run this agent: %s".formatted(driver.id(), e));
        }
    }

    private CliRequest request(@Nullable String session) {
        return session == null ? newSession : newSession.resuming(session);
    }

    private void launch(CliRun run, Optional<String> wholeInput, boolean probe) throws IOException, CannotLaunch {
        Path directory = agent.spec().directory();
        List<String> line = new ArrayList<>(List.of(agent.program().toString()));
        line.addAll(fromDriver(run::arguments));
        Map<String, String> environment = new HashMap<>(fleet.environment());
        environment.putAll(fromDriver(run::environment));
        Child child;
        try {
            child = launcher.prepare(new Command(line, directory, environment, wholeInput));
        } catch (IOException | IllegalArgumentException e) {
            throw new CannotLaunch(
                    "Could not start %s in %s: %s".formatted(agent.program(), directory, e.getMessage()));
        }
        watch(child, run);
        stored.process = new StoredState.Launch(child.name(), stored.session, probe, 0, 0);
        writer.offset = 0;
        foundDead = false;
        commit();
        child.begin();
    }

    private AgentProcess watch(Child child, CliRun run) {
        running = new AgentProcess(child, run, writer, agent.spec(), files, fleet, turns::beginOwn);
        return running;
    }

    private void write(AgentProcess process, String input) throws IOException {
        int number = stored.launch().inputs() + 1;
        process.child.stage(number, input);
        stored.process = stored.launch().with(number, stored.launch().turnOffset());
        process.touch();
        commit();
        process.child.deliver(number);
    }

    /** Reads a process's output and checks its health. Returns whether anything happened. */
    private boolean monitor(AgentProcess process) throws IOException {
        if (now() - polledAt < POLL_NANOS) {
            return read(process);
        }
        polledAt = now();
        if (process.child.outputBytes() > MAX_OUTPUT_BYTES) {
            process.child.end();
            release(process, new Fault(driver.program() + " printed more than 1 GB", true));
            return true;
        }
        if (read(process)) {
            return true;
        }
        Optional<Child.Exit> exit = process.child.poll();
        if (exit.isPresent()) {
            reap(process, exit.get().code());
            return true;
        }
        return enforceDeadlines(process);
    }

    private boolean read(AgentProcess process) throws IOException {
        long start = writer.offset;
        for (int n = 0; n < LINES_PER_STEP && writer.offset - start < BYTES_PER_STEP && process.readLine(); n++) {
            for (String reply : process.takeReplies()) {
                write(process, reply);
            }
            Verdict verdict = process.takeVerdict().orElse(null);
            if (verdict instanceof TurnOver over) {
                finish(process, over);
                break;
            } else if (verdict != null) {
                process.child.end();
                release(process, verdict);
                return true;
            } else if (n < LIVE_LINES) {
                commit();
            }
        }
        return writer.offset != start;
    }

    private boolean enforceDeadlines(AgentProcess process) throws IOException {
        Duration silence = process.silence();
        Duration stallLimit = fleet.watchdog().stallLimit(process.toolRuns());
        if (stored.state == AgentState.SPAWNING) {
            if (silence.compareTo(PROBE_LIMIT) < 0) {
                return false;
            }
            retire(process);
        } else if (stored.isInterrupting() && now() - interruptedAt >= INTERRUPT_GRACE.toNanos()) {
            retire(process);
        } else if (process.exitExpected() || (stored.turn == null && !process.run.servesManyTurns())) {
            if (silence.compareTo(fleet.watchdog().exitGrace()) < 0) {
                return false;
            }
            reap(process, OptionalInt.empty());
        } else if (stored.turn != null && stored.approvals.isEmpty() && silence.compareTo(stallLimit) >= 0) {
            cut(process, new Fault("%s made no progress for %s".formatted(driver.program(), words(stallLimit)), true));
        } else {
            return false;
        }
        return true;
    }

    /** Deals with a process that has exited, or that has said all it will. */
    private void reap(AgentProcess process, OptionalInt code) throws IOException {
        process.child.end();
        while (read(process)) {
            if (running == null) {
                return;
            }
            commit();
        }
        process.readExit(code);
        String program = driver.program();
        int status = code.orElse(-1);
        String cause = status < 0
                ? program + " died"
                : status > SIGNALLED
                        ? "%s was killed by signal %d".formatted(program, status - SIGNALLED)
                        : "%s exited with code %d".formatted(program, status);
        boolean neverStarted = process.child.offset() == 0 && status > 0 && status < SIGNALLED;
        boolean unsaved = neverStarted && stored.session != null && !stored.sessionProven;
        release(process, process.takeVerdict().orElse(unsaved ? new SessionGone() : new Fault(cause, !neverStarted)));
    }

    /** Ends a live process. What it says as it dies is passed on, but only a completed turn counts. */
    private void cut(AgentProcess process, @Nullable Verdict otherwise) throws IOException {
        process.child.end();
        for (int lines = 1; process.readLine(); lines++) {
            finishIfCompleted(process);
            if (lines % LINES_PER_STEP == 0) {
                commit();
            }
        }
        if (process.exitExpected()) {
            process.readExit(OptionalInt.empty());
            finishIfCompleted(process);
        }
        release(process, otherwise);
    }

    private void finishIfCompleted(AgentProcess process) throws IOException {
        if (process.takeVerdict().orElse(null) instanceof TurnOver over && over.outcome() == TurnOutcome.COMPLETED) {
            finish(process, over);
        }
    }

    private void retire(AgentProcess process) throws IOException {
        cut(process, null);
    }

    /** Forgets a process whose tree is gone, and ends or restarts its turn. */
    private void release(AgentProcess process, @Nullable Verdict verdict) throws IOException {
        String stderr = process.child.endOfStderr();
        String resumed = stored.launch().resumed();
        writer.withdrawApprovals();
        if (verdict instanceof TurnOver over) {
            finish(process, over);
        } else if (stored.isInterrupting()) {
            finish(process, new TurnOver(TurnOutcome.INTERRUPTED, process.lastText(), ""));
        }
        process.closeOpenEvents();
        running = null;
        stored.process = null;
        if (stored.turn != null && !(verdict instanceof SessionGone)) {
            stored.turn.cut = true;
        }
        if (stored.state == AgentState.SPAWNING) {
            writer.enter(AgentState.IDLE, "");
        } else if (verdict instanceof SessionGone && stored.turn != null) {
            startNewSession(resumed);
        } else if (verdict instanceof Fault fault) {
            String cause = EventText.detail(fault.cause()) + (stderr.isEmpty() ? "" : "\n" + stderr);
            if (stored.turn != null) {
                recover(cause, fault.worthRetrying());
            } else if (process.run.servesManyTurns() && !foundDead) {
                writer.warn("The next message will start the program again: " + cause);
            }
        }
        commit();
        process.child.discard();
    }

    private void finish(AgentProcess process, TurnOver over) throws IOException {
        if (stored.turn == null) {
            return;
        }
        process.closeOpenEvents();
        process.touch();
        stored.process = stored.launch().with(stored.launch().inputs(), writer.offset);
        if (stored.isInterrupting() && over.outcome() != TurnOutcome.COMPLETED) {
            writer.withdrawApprovals();
            finishInterrupted(over.answer());
        } else {
            turns.finish(over.outcome(), over.answer(), over.cause());
        }
        writer.enter(AgentState.IDLE, "");
    }

    private void finishInterrupted(String answer) throws IOException {
        turns.finish(TurnOutcome.INTERRUPTED, answer, "The host interrupted the turn");
    }

    private void startNewSession(@Nullable String resumed) throws IOException {
        if (resumed != null && !stored.sessionProven) {
            // It died before it had saved a new session, so nothing is lost. Only another death can lead here again.
            writer.dropSession();
            return;
        }
        if (stored.openTurn().lostSession || resumed == null) {
            halt(driver.program() + " cannot keep a session");
            return;
        }
        writer.emit(Kind.SESSION_LOST).put("session", resumed);
        stored.openTurn().lostSession = true;
        writer.dropSession();
    }

    private void recover(String cause, boolean worthRetrying) throws IOException {
        if (!worthRetrying) {
            halt(cause);
        } else if (!foundDead && stored.restarts >= Watchdog.MAX_RESTARTS) {
            halt("Gave up after %d restarts: %s".formatted(Watchdog.MAX_RESTARTS, cause));
        } else {
            int attempt = foundDead ? 0 : ++stored.restarts;
            restartAt =
                    now() + (foundDead ? 0 : fleet.watchdog().backOff(attempt).toNanos());
            writer.enter(AgentState.ERROR, cause);
            writer.emit(Kind.RESTARTING).put("attempt", attempt).put("cause", cause);
        }
    }

    private void halt(String cause) throws IOException {
        turns.finish(TurnOutcome.FAILED, "", cause);
        writer.enter(AgentState.ERROR, cause);
        stored.halted = true;
        turns.failWaitingTasks();
    }

    /** Reads the output so far, so that a command never interrupts a turn that has already ended. */
    void readPendingOutput() throws IOException {
        long printed = running == null ? 0 : Math.min(running.child.outputBytes(), MAX_OUTPUT_BYTES);
        while (running != null && writer.offset < printed && read(running)) {
            commit();
        }
        AgentProcess process = running;
        Optional<Child.Exit> exit = process == null ? Optional.empty() : process.child.poll();
        if (process != null && exit.isPresent()) {
            reap(process, exit.get().code());
        }
        commit();
    }

    /** Returns whether there was a turn to interrupt. */
    boolean interrupt() throws IOException {
        readPendingOutput();
        if (stored.turn == null || stored.isInterrupting()) {
            return stored.turn != null;
        }
        AgentProcess process = running;
        Optional<String> request = process == null ? Optional.empty() : process.run.interrupt();
        if (process != null && request.isPresent()) {
            stored.openTurn().interrupting = true;
            interruptedAt = now();
            write(process, request.get());
        } else {
            abandonTurn();
        }
        return true;
    }

    /** Ends the process and the open turn. */
    private void abandonTurn() throws IOException {
        if (stored.turn != null) {
            stored.turn.interrupting = true;
        }
        if (running != null) {
            commit();
            retire(running);
        } else if (stored.turn != null) {
            finishInterrupted("");
        }
        if (stored.state != AgentState.IDLE) {
            writer.enter(AgentState.IDLE, "");
        }
    }

    void stop(String why) throws IOException {
        readPendingOutput();
        turns.cancelWaiting(why);
        abandonTurn();
        // A turn that finished as it was being stopped may have queued a notice.
        turns.cancelWaiting(why);
        stored.restarts = 0;
    }

    void restart() throws IOException {
        readPendingOutput();
        if (running != null) {
            retire(running);
        }
        stored.restarts = 0;
        if (stored.state == AgentState.ERROR) {
            writer.enter(AgentState.IDLE, "");
        }
    }

    void answer(String approvalId, boolean allow) throws IOException {
        for (StoredState.Approval approval : stored.approvals) {
            if (running != null && approval.request().approvalId().equals(approvalId)) {
                String input = running.run.answer(approvalId, writer.texts.get(approval.inputId()), allow);
                writer.resolveApproval(approvalId, allow);
                write(running, input);
                return;
            }
        }
        throw new FleetException(FleetException.Reason.NOT_FOUND, "No approval '%s' is waiting".formatted(approvalId));
    }

    /** Leaves the session, so that the next message opens a new one after the given text. */
    void handOver(String text, Set<String> touched) throws IOException {
        readPendingOutput();
        if (stored.turn != null) {
            throw new FleetException(
                    FleetException.Reason.WRONG_STATE, "The agent is in a turn. Wait for it, or interrupt it.");
        }
        restart();
        files.replace(touched);
        writer.dropSession();
        stored.handOver = writer.texts.put(text);
        stored.conversationStart = writer.lastSequence();
    }

    /** Stops watching the process, which keeps running if it can. */
    void detach() throws IOException {
        if (running != null) {
            running.child.detach();
        }
    }

    private long now() {
        return fleet.clock().getAsLong();
    }

    private static String words(Duration time) {
        return time.toString().substring("PT".length()).toLowerCase(Locale.ROOT);
    }

    private static final class CannotLaunch extends Exception {
        CannotLaunch(String message) {
            super(message);
        }
    }
}
