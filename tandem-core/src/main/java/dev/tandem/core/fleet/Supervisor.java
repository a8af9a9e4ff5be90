package dev.tandem.core.fleet;

import dev.tandem.core.fleet.AgentEvent.Kind;
import dev.tandem.core.fleet.Running.Fault;
import dev.tandem.core.fleet.Running.SessionGone;
import dev.tandem.core.fleet.Running.TurnOver;
import dev.tandem.core.fleet.Running.Verdict;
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
 * the ledger has let go of it. The constructor then needs nothing but the last commit. That is also the answer to a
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

    final AgentStateWriter books;
    final Turns turns;
    final Delegations delegations;
    final TouchedFiles files;

    private final AgentRecord agent;
    private final CliDriver driver;
    private final Wiring wiring;
    private final Ledger ledger;
    private final Launcher launcher;
    private final CliRequest newSession;
    private final Consumer<AgentStatus> onStatus;
    private @Nullable Running running;
    private boolean foundDead;
    private long restartAt;
    private long interruptedAt;
    private long polledAt;

    Supervisor(
            AgentRecord agent,
            Path folder,
            CliDriver driver,
            Wiring wiring,
            AgentStateWriter books,
            Consumer<AgentStatus> onStatus)
            throws IOException {
        this.agent = agent;
        this.driver = driver;
        this.wiring = wiring;
        this.books = books;
        this.ledger = books.ledger;
        this.onStatus = onStatus;
        this.files = new TouchedFiles(agent.spec().directory(), folder, wiring.fleetFolder());
        this.delegations = new Delegations(agent, books, () -> wiring.teams().apply(agent.id()));
        this.turns = new Turns(books, files, delegations);
        this.launcher = wiring.launchers().apply(folder.resolve("process"));
        this.newSession = CliRequest.of(agent.spec(), folder.resolve(INSTRUCTIONS), wiring.environment());
        restartAt = now();
        interruptedAt = now();
        polledAt = now() - POLL_NANOS;
        Ledger.Launch launch = ledger.process;
        launcher.sweep(Optional.ofNullable(launch).map(Ledger.Launch::name));
        if (launch != null) {
            CliRun run =
                    launch.probe() ? driver.probe(newSession).orElseThrow() : driver.run(request(launch.resumed()));
            Running found = watch(launcher.reattach(launch.name(), launch.turnOffset(), launch.inputs()), run);
            found.catchUp();
            foundDead = found.child.poll().filter(exit -> exit.code().isEmpty()).isPresent();
        }
    }

    AgentStatus status() {
        OptionalLong pid = running == null ? OptionalLong.empty() : running.child.pid();
        return new AgentStatus(agent, ledger, books.lastSequence(), pid);
    }

    void commit() throws IOException {
        books.commit(() -> onStatus.accept(status()));
    }

    /** Does what is due. Returns whether more may be due at once. */
    boolean step() throws IOException {
        boolean busy = running != null && tend(running);
        if (!busy && (running == null || (running.run.servesManyTurns() && ledger.turn == null))) {
            busy = advance();
        }
        if (busy) {
            commit();
        }
        return busy;
    }

    /** Whether only a command can give it something to do. */
    boolean isAsleep() {
        return running == null && (ledger.halted || ledger.state == AgentState.IDLE);
    }

    private boolean advance() throws IOException {
        if (ledger.state == AgentState.SPAWNING) {
            probe();
        } else if (ledger.state == AgentState.ERROR) {
            if (ledger.halted || now() - restartAt < 0) {
                return false;
            }
            books.enter(AgentState.IDLE, "");
        } else if (ledger.turn != null) {
            if (ledger.state == AgentState.IDLE) {
                books.enter(AgentState.WORKING, "");
            }
            prompt();
        } else if (running != null && running.child.outputBytes() > RECYCLE_BYTES) {
            retire(running);
        } else if (!ledger.queue.isEmpty()) {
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
            books.warn("The model's window is unknown: " + e.getMessage());
        }
        books.enter(AgentState.IDLE, "");
    }

    /** Gives the open turn to the program, starting it if need be. */
    private void prompt() throws IOException {
        if (running != null) {
            write(running, running.run.prompt(turns.prompt()));
            return;
        }

        try {
            CliRun run = fromDriver(() -> driver.run(request(ledger.session)));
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
        Map<String, String> environment = new HashMap<>(wiring.environment());
        environment.putAll(fromDriver(run::environment));
        Child child;
        try {
            child = launcher.prepare(new Command(line, directory, environment, wholeInput));
        } catch (IOException | IllegalArgumentException e) {
            throw new CannotLaunch(
                    "Could not start %s in %s: %s".formatted(agent.program(), directory, e.getMessage()));
        }
        watch(child, run);
        ledger.process = new Ledger.Launch(child.name(), ledger.session, probe, 0, 0);
        books.offset = 0;
        foundDead = false;
        commit();
        child.begin();
    }

    private Running watch(Child child, CliRun run) {
        running = new Running(child, run, books, agent.spec(), files, wiring, turns::beginOwn);
        return running;
    }

    private void write(Running process, String input) throws IOException {
        int number = ledger.launch().inputs() + 1;
        process.child.stage(number, input);
        ledger.process = ledger.launch().with(number, ledger.launch().turnOffset());
        process.touch();
        commit();
        process.child.deliver(number);
    }

    /** Reads a process's output and checks its health. Returns whether anything happened. */
    private boolean tend(Running process) throws IOException {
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

    private boolean read(Running process) throws IOException {
        long start = books.offset;
        for (int n = 0; n < LINES_PER_STEP && books.offset - start < BYTES_PER_STEP && process.readLine(); n++) {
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
        return books.offset != start;
    }

    private boolean enforceDeadlines(Running process) throws IOException {
        Duration silence = process.silence();
        Duration stallLimit = wiring.watchdog().stallLimit(process.toolRuns());
        if (ledger.state == AgentState.SPAWNING) {
            if (silence.compareTo(PROBE_LIMIT) < 0) {
                return false;
            }
            retire(process);
        } else if (ledger.isInterrupting() && now() - interruptedAt >= INTERRUPT_GRACE.toNanos()) {
            retire(process);
        } else if (process.exitExpected() || (ledger.turn == null && !process.run.servesManyTurns())) {
            if (silence.compareTo(wiring.watchdog().exitGrace()) < 0) {
                return false;
            }
            reap(process, OptionalInt.empty());
        } else if (ledger.turn != null && ledger.approvals.isEmpty() && silence.compareTo(stallLimit) >= 0) {
            cut(process, new Fault("%s made no progress for %s".formatted(driver.program(), words(stallLimit)), true));
        } else {
            return false;
        }
        return true;
    }

    /** Deals with a process that has exited, or that has said all it will. */
    private void reap(Running process, OptionalInt code) throws IOException {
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
        boolean unsaved = neverStarted && ledger.session != null && !ledger.sessionProven;
        release(process, process.takeVerdict().orElse(unsaved ? new SessionGone() : new Fault(cause, !neverStarted)));
    }

    /** Ends a live process. What it says as it dies is passed on, but only a finished turn is believed. */
    private void cut(Running process, @Nullable Verdict otherwise) throws IOException {
        process.child.end();
        for (int lines = 1; process.readLine(); lines++) {
            believeIfCompleted(process);
            if (lines % LINES_PER_STEP == 0) {
                commit();
            }
        }
        if (process.exitExpected()) {
            process.readExit(OptionalInt.empty());
            believeIfCompleted(process);
        }
        release(process, otherwise);
    }

    private void believeIfCompleted(Running process) throws IOException {
        if (process.takeVerdict().orElse(null) instanceof TurnOver over && over.outcome() == TurnOutcome.COMPLETED) {
            finish(process, over);
        }
    }

    private void retire(Running process) throws IOException {
        cut(process, null);
    }

    /** Lets go of a process whose tree is gone, and settles the turn that it leaves. */
    private void release(Running process, @Nullable Verdict verdict) throws IOException {
        String stderr = process.child.endOfStderr();
        String resumed = ledger.launch().resumed();
        books.withdrawApprovals();
        if (verdict instanceof TurnOver over) {
            finish(process, over);
        } else if (ledger.isInterrupting()) {
            finish(process, new TurnOver(TurnOutcome.INTERRUPTED, process.lastText(), ""));
        }
        process.closeLooseEnds();
        running = null;
        ledger.process = null;
        if (ledger.turn != null && !(verdict instanceof SessionGone)) {
            ledger.turn.cut = true;
        }
        if (ledger.state == AgentState.SPAWNING) {
            books.enter(AgentState.IDLE, "");
        } else if (verdict instanceof SessionGone && ledger.turn != null) {
            startAfresh(resumed);
        } else if (verdict instanceof Fault fault) {
            String cause = EventText.detail(fault.cause()) + (stderr.isEmpty() ? "" : "\n" + stderr);
            if (ledger.turn != null) {
                recover(cause, fault.worthRetrying());
            } else if (process.run.servesManyTurns() && !foundDead) {
                books.warn("The next message will start the program again: " + cause);
            }
        }
        commit();
        process.child.discard();
    }

    private void finish(Running process, TurnOver over) throws IOException {
        if (ledger.turn == null) {
            return;
        }
        process.closeLooseEnds();
        process.touch();
        ledger.process = ledger.launch().with(ledger.launch().inputs(), books.offset);
        if (ledger.isInterrupting() && over.outcome() != TurnOutcome.COMPLETED) {
            books.withdrawApprovals();
            finishInterrupted(over.answer());
        } else {
            turns.finish(over.outcome(), over.answer(), over.cause());
        }
        books.enter(AgentState.IDLE, "");
    }

    private void finishInterrupted(String answer) throws IOException {
        turns.finish(TurnOutcome.INTERRUPTED, answer, "The host interrupted the turn");
    }

    private void startAfresh(@Nullable String resumed) throws IOException {
        if (resumed != null && !ledger.sessionProven) {
            // It died before it had saved a new session, so nothing is lost. Only another death can lead here again.
            books.dropSession();
            return;
        }
        if (ledger.openTurn().lostSession || resumed == null) {
            halt(driver.program() + " cannot keep a session");
            return;
        }
        books.emit(Kind.SESSION_LOST).put("session", resumed);
        ledger.openTurn().lostSession = true;
        books.dropSession();
    }

    private void recover(String cause, boolean worthRetrying) throws IOException {
        if (!worthRetrying) {
            halt(cause);
        } else if (!foundDead && ledger.restarts >= Watchdog.MAX_RESTARTS) {
            halt("Gave up after %d restarts: %s".formatted(Watchdog.MAX_RESTARTS, cause));
        } else {
            int attempt = foundDead ? 0 : ++ledger.restarts;
            restartAt =
                    now() + (foundDead ? 0 : wiring.watchdog().backOff(attempt).toNanos());
            books.enter(AgentState.ERROR, cause);
            books.emit(Kind.RESTARTING).put("attempt", attempt).put("cause", cause);
        }
    }

    private void halt(String cause) throws IOException {
        turns.finish(TurnOutcome.FAILED, "", cause);
        books.enter(AgentState.ERROR, cause);
        ledger.halted = true;
        turns.failWaitingTasks();
    }

    /** Takes in what has already happened, so that a command never cuts short a turn that ended while nobody looked. */
    void takeStock() throws IOException {
        long printed = running == null ? 0 : Math.min(running.child.outputBytes(), MAX_OUTPUT_BYTES);
        while (running != null && books.offset < printed && read(running)) {
            commit();
        }
        Running process = running;
        Optional<Child.Exit> exit = process == null ? Optional.empty() : process.child.poll();
        if (process != null && exit.isPresent()) {
            reap(process, exit.get().code());
        }
        commit();
    }

    /** Returns whether there was a turn to interrupt. */
    boolean interrupt() throws IOException {
        takeStock();
        if (ledger.turn == null || ledger.isInterrupting()) {
            return ledger.turn != null;
        }
        Running process = running;
        Optional<String> request = process == null ? Optional.empty() : process.run.interrupt();
        if (process != null && request.isPresent()) {
            ledger.openTurn().interrupting = true;
            interruptedAt = now();
            write(process, request.get());
        } else {
            abandonTurn();
        }
        return true;
    }

    /** Ends the process and the open turn. */
    private void abandonTurn() throws IOException {
        if (ledger.turn != null) {
            ledger.turn.interrupting = true;
        }
        if (running != null) {
            commit();
            retire(running);
        } else if (ledger.turn != null) {
            finishInterrupted("");
        }
        if (ledger.state != AgentState.IDLE) {
            books.enter(AgentState.IDLE, "");
        }
    }

    void stop(String why) throws IOException {
        takeStock();
        turns.cancelWaiting(why);
        abandonTurn();
        // A turn that finished as it was being stopped may have queued a notice.
        turns.cancelWaiting(why);
        ledger.restarts = 0;
    }

    void restart() throws IOException {
        takeStock();
        if (running != null) {
            retire(running);
        }
        ledger.restarts = 0;
        if (ledger.state == AgentState.ERROR) {
            books.enter(AgentState.IDLE, "");
        }
    }

    void answer(String approvalId, boolean allow) throws IOException {
        for (Ledger.Approval approval : ledger.approvals) {
            if (running != null && approval.request().approvalId().equals(approvalId)) {
                String input = running.run.answer(approvalId, books.texts.get(approval.inputId()), allow);
                books.resolveApproval(approvalId, allow);
                write(running, input);
                return;
            }
        }
        throw new FleetException(FleetException.Reason.NOT_FOUND, "No approval '%s' is waiting".formatted(approvalId));
    }

    /** Leaves the session, so that the next message opens a new one after the given text. */
    void handOver(String text, Set<String> touched) throws IOException {
        takeStock();
        if (ledger.turn != null) {
            throw new FleetException(
                    FleetException.Reason.WRONG_STATE, "The agent is in a turn. Wait for it, or interrupt it.");
        }
        restart();
        files.replace(touched);
        books.dropSession();
        ledger.handOver = books.texts.put(text);
        ledger.conversationStart = books.lastSequence();
    }

    /** Lets go of the process, which runs on if it can. */
    void detach() throws IOException {
        if (running != null) {
            running.child.detach();
        }
    }

    private long now() {
        return wiring.clock().getAsLong();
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
