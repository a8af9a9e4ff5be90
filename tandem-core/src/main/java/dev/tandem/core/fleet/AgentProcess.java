package dev.tandem.core.fleet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.fleet.AgentEvent.Kind;
import dev.tandem.core.fleet.internal.process.Child;
import dev.tandem.core.fleet.internal.store.Json;
import dev.tandem.core.model.Usage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A process of an agent, whose output it turns into events. */
final class AgentProcess {
    /** What a driver concluded from a line or from the exit. */
    sealed interface Verdict {}

    record TurnOver(TurnOutcome outcome, String answer, String cause) implements Verdict {}

    record SessionGone() implements Verdict {}

    record Fault(String cause, boolean worthRetrying) implements Verdict {}

    final Child child;
    final CliRun run;

    private final AgentStateWriter writer;
    private final StoredState stored;
    private final AgentSpec agent;
    private final TouchedFiles files;
    private final FleetContext fleet;
    private final Runnable ownTurn;
    private final Set<String> openTools = new LinkedHashSet<>();
    private final List<String> replies = new ArrayList<>();
    private final CliOutput out = new Output(null);
    private @Nullable Verdict verdict;
    private boolean catchingUp;
    private boolean toolsMayRun;
    private boolean exitExpected;
    private boolean deltasOpen;
    private String lastText = "";
    private long lastProgress;

    /** {@code ownTurn} opens a turn that the program began by itself. */
    AgentProcess(
            Child child,
            CliRun run,
            AgentStateWriter writer,
            AgentSpec agent,
            TouchedFiles files,
            FleetContext fleet,
            Runnable ownTurn) {
        this.child = child;
        this.run = run;
        this.writer = writer;
        this.stored = writer.stored;
        this.agent = agent;
        this.files = files;
        this.fleet = fleet;
        this.ownTurn = ownTurn;
        this.lastProgress = fleet.clock().getAsLong();
    }

    /** Reads the lines that an earlier host has already reported, so that the driver knows where it is. */
    void catchUp() throws IOException {
        catchingUp = true;
        while (child.offset() < writer.offset) {
            Optional<Child.Line> line = child.nextLine();
            if (line.isEmpty()) {
                break;
            }
            interpret(line.get());
        }
        catchingUp = false;
        verdict = null;
    }

    /** Reads one more line, if there is one. */
    boolean readLine() throws IOException {
        Optional<Child.Line> line = child.nextLine();
        line.ifPresent(this::interpret);
        writer.offset = child.offset();
        return line.isPresent();
    }

    private void interpret(Child.Line line) {
        try {
            if (line.text().isEmpty()) {
                out.warning("Skipped a line of %d bytes: it is over 64 MB, or the heap is too small for it"
                        .formatted(line.bytes()));
            } else if (!line.text().get().isBlank()) {
                run.read(line.text().get(), out);
            }
        } catch (UncheckedIOException e) {
            throw e;
        } catch (RuntimeException | StackOverflowError | LinkageError e) {
            out.warning("The %s driver failed on a line: %s".formatted(agent.provider(), e));
            out.unrecognized(line.text().orElse(""));
        } catch (OutOfMemoryError e) {
            out.warning("Skipped a line of %d bytes: the heap is too small for it".formatted(line.bytes()));
        }
    }

    void readExit(OptionalInt code) {
        try {
            run.ended(code, child.endOfStderr(), out);
        } catch (RuntimeException | LinkageError e) {
            out.warning("The %s driver failed at the program's exit: %s".formatted(agent.provider(), e));
        }
    }

    /** What the driver has asked to write to stdin since the last call. */
    List<String> takeReplies() {
        List<String> taken = List.copyOf(replies);
        replies.clear();
        return taken;
    }

    Optional<Verdict> takeVerdict() {
        Optional<Verdict> taken = Optional.ofNullable(verdict);
        verdict = null;
        return taken;
    }

    /** Restarts the watchdog's count. */
    void touch() {
        lastProgress = fleet.clock().getAsLong();
        exitExpected = false;
    }

    Duration silence() {
        return Duration.ofNanos(fleet.clock().getAsLong() - lastProgress);
    }

    boolean toolRuns() {
        return toolsMayRun || !openTools.isEmpty();
    }

    boolean exitExpected() {
        return exitExpected;
    }

    String lastText() {
        return lastText;
    }

    /** Ends the tool calls and text that the program began and will never finish. */
    void closeOpenEvents() {
        for (String call : List.copyOf(openTools)) {
            reportResult(writer.emit(Kind.TOOL_FINISHED), call, "The tool did not finish", true);
        }
        openTools.clear();
        out.textDiscarded();
        toolsMayRun = false;
        lastText = "";
    }

    private static void reportResult(ObjectNode event, String call, String output, boolean error) {
        event.put("call", call).put("output", EventText.detail(output)).put("error", error);
    }

    private final class Output implements CliOutput {
        private final @Nullable String parent;

        Output(@Nullable String parent) {
            this.parent = parent;
        }

        private ObjectNode emit(Kind kind) {
            ObjectNode event = catchingUp ? Json.object() : writer.emit(kind);
            return parent == null ? event : event.put("parent", parent);
        }

        /** The model has answered, so the session exists and holds the message. */
        private void answered() {
            touch();
            if (stored.turn != null && !catchingUp) {
                stored.turn.progressed = true;
                stored.sessionProven = stored.session != null;
                stored.handOver = null;
            }
        }

        @Override
        public CliOutput subAgent(String parentCallId) {
            return new Output(parentCallId);
        }

        @Override
        public void session(String id) {
            if (catchingUp || id.isEmpty() || id.equals(stored.session)) {
                return;
            }
            if (stored.session != null && stored.sessionProven) {
                emit(Kind.SESSION_LOST).put("session", stored.session);
                writer.dropSession();
            }
            stored.session = id;
            emit(Kind.SESSION_STARTED).put("session", id);
        }

        @Override
        public void turnStarted() {
            touch();
            if (stored.turn == null && !catchingUp && run.servesManyTurns()) {
                ownTurn.run();
            }
        }

        @Override
        public void textDelta(String text) {
            touch();
            deltasOpen |= parent == null;
            emit(Kind.TEXT_DELTA).put("text", EventText.answer(text));
        }

        @Override
        public void textDiscarded() {
            if (deltasOpen && parent == null) {
                deltasOpen = false;
                emit(Kind.TEXT_DISCARDED);
            }
        }

        @Override
        public void text(String text) {
            answered();
            String clipped = EventText.answer(text);
            if (parent == null) {
                deltasOpen = false;
                lastText = clipped;
            }
            emit(Kind.TEXT).put("text", clipped);
        }

        @Override
        public void toolStarted(String callId, String tool, String argumentsJson) {
            answered();
            if (parent == null) {
                openTools.add(callId);
            }
            emit(Kind.TOOL_STARTED).put("call", callId).put("tool", tool).put("input", EventText.detail(argumentsJson));
        }

        @Override
        public void toolFinished(String callId, String output, boolean error) {
            touch();
            openTools.remove(callId);
            reportResult(emit(Kind.TOOL_FINISHED), callId, output, error);
        }

        @Override
        public void fileChanged(String path, FileChange change) {
            try {
                emit(Kind.FILE_CHANGED).put("path", files.reported(path)).put("change", Json.name(change));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public void usage(Usage usage) {
            ObjectNode event = emit(Kind.USAGE_REPORTED)
                    .put("input", usage.inputTokens())
                    .put("output", usage.outputTokens())
                    .put("cacheRead", usage.cacheReadTokens())
                    .put("cacheWrite", usage.cacheWriteTokens());
            usage.cost().filter(cost -> !catchingUp).ifPresent(cost -> {
                event.put("cost", cost);
                stored.cost = stored.cost == null ? cost : stored.cost.add(cost);
            });
        }

        @Override
        public void usage(Usage usage, BigDecimal sessionCost) {
            if (!catchingUp) {
                // A total that has fallen is that of a program which has begun to count again.
                BigDecimal added = stored.sessionCost == null ? sessionCost : sessionCost.subtract(stored.sessionCost);
                stored.sessionCost = sessionCost;
                usage(usage.withCost(added.signum() < 0 ? sessionCost : added));
            }
        }

        @Override
        public void contextUsed(long tokens) {
            measure(stored.context.withUsed(tokens));
        }

        @Override
        public void contextWindow(long tokens) {
            if (agent.contextWindow() == 0) {
                measure(stored.context.withWindow(tokens));
            }
        }

        private void measure(ContextMeter meter) {
            if (parent == null && !catchingUp) {
                writer.measure(meter, fleet.contextThreshold());
            }
        }

        @Override
        public void approvalRequested(String approvalId, String tool, String argumentsJson) {
            if (catchingUp) {
                return;
            }
            try {
                String inputId = writer.texts.put(argumentsJson);
                ObjectNode event = emit(Kind.APPROVAL_REQUESTED)
                        .put("approval", approvalId)
                        .put("tool", tool)
                        .put("input", EventText.detail(argumentsJson));
                stored.approvals.add(
                        new StoredState.Approval((AgentEvent.ApprovalRequested) AgentEvent.fromJson(event), inputId));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public void approvalWithdrawn(String approvalId) {
            touch();
            writer.resolveApproval(approvalId, false);
        }

        @Override
        public void reply(String input) {
            if (!catchingUp && run.servesManyTurns()) {
                replies.add(input);
            }
        }

        @Override
        public void warning(String text) {
            emit(Kind.WARNING).put("text", EventText.detail(text));
        }

        @Override
        public void unrecognized(String line) {
            emit(Kind.UNRECOGNIZED).put("line", EventText.detail(line));
        }

        @Override
        public void progress() {
            touch();
        }

        @Override
        public void toolsMayRun(boolean possible) {
            answered();
            toolsMayRun = possible;
        }

        @Override
        public void exitExpected() {
            touch();
            exitExpected = true;
        }

        @Override
        public void turnEnded(TurnOutcome outcome, String answer, String cause) {
            if (outcome == TurnOutcome.COMPLETED) {
                answered();
            }
            verdict = new TurnOver(outcome, answer, cause);
        }

        @Override
        public void ownTurnEnded(TurnOutcome outcome, String answer, String cause) {
            if (stored.turn != null && stored.turn.origin == TurnOrigin.PROGRAM) {
                turnEnded(outcome, answer, cause);
            }
        }

        @Override
        public void sessionLost() {
            verdict = new SessionGone();
        }

        @Override
        public void misconfigured(String cause) {
            verdict = new Fault(cause, false);
        }

        @Override
        public void crashed(String cause) {
            verdict = new Fault(cause, true);
        }
    }
}
