package dev.tandem.engine.serve.session;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.message.Role;
import dev.tandem.core.model.Usage;
import dev.tandem.core.run.Run;
import dev.tandem.core.run.RunEvent;
import dev.tandem.core.run.RunResult;
import dev.tandem.core.run.StopReason;
import dev.tandem.core.session.StoredMessage;
import dev.tandem.core.tool.ToolResult;
import dev.tandem.core.window.TokenAccount;
import dev.tandem.engine.serve.event.EventType;
import dev.tandem.engine.serve.event.Subject;
import dev.tandem.engine.serve.http.Json;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Publishes one run's events on the bus, in their wire form. It is called by one thread at a time. */
final class RunEventPublisher implements Consumer<RunEvent> {
    private static final System.Logger LOG = System.getLogger(RunEventPublisher.class.getName());

    private record PartUpdate(Role role, JsonNode part, Optional<String> delta) {}

    private record Retry(String messageID, String cause, long delayMs) {}

    private record Subagent(String childSessionID, String childRunID, String agentID) {}

    private record Failure(String code, String message) {}

    record Tokens(
            long inputTokens,
            long outputTokens,
            long cacheReadTokens,
            long cacheWriteTokens,
            Optional<BigDecimal> costUSD) {}

    record Outcome(long finishedAtMs, String status, StopReason reason, Tokens usage, Optional<String> error) {}

    private final Runs runs;
    private final TrackedRun tracked;
    private final Run run;
    private Optional<ObjectNode> context = Optional.empty();
    private WireMessages.Position lastAnswer;
    private WireMessages.Position next;
    private boolean placed;

    RunEventPublisher(Runs runs, TrackedRun tracked) {
        this.runs = runs;
        this.tracked = tracked;
        this.run = tracked.run;
        this.next = new WireMessages.Position(run.sessionId(), 0);
        this.lastAnswer = next;
    }

    @Override
    public void accept(RunEvent event) {
        tracked.lastActivity = event.time();
        if (!placed && (event instanceof RunEvent.StepStarted || event instanceof RunEvent.ToolCalled)) {
            placeAfterEarlierMessages();
        }
        if (event instanceof RunEvent.TextDelta delta) {
            ObjectNode part = next.part("text", "text").put("text", delta.text());
            publish(EventType.MESSAGE_PART_UPDATED, new PartUpdate(Role.ASSISTANT, part, Optional.of(delta.text())));
        } else if (event instanceof RunEvent.ReasoningDelta delta) {
            publishPart(Role.ASSISTANT, next.part("reasoning", "reasoning").put("text", delta.text()));
        } else if (event instanceof RunEvent.MessageStored stored) {
            stored(StoredMessage.of(stored.position(), stored.time(), stored.message()));
        } else if (event instanceof RunEvent.ToolCalled called) {
            publishPart(Role.ASSISTANT, lastAnswer.call(called.call()).put("state", "running"));
        } else if (event instanceof RunEvent.ToolFinished done) {
            ToolResult result = done.result();
            publishPart(
                    Role.ASSISTANT,
                    WireMessages.finish(lastAnswer.call(done.call()), result.output(), result.isError()));
        } else if (event instanceof RunEvent.ApprovalRequested asked) {
            publish(EventType.PERMISSION_ASKED, WireQuestion.of(asked.approval()));
        } else if (event instanceof RunEvent.ApprovalResolved answered) {
            publish(EventType.PERMISSION_REPLIED, runs.decisions.add(answered.approval(), event.time()));
        } else {
            progress(event);
        }
    }

    /** A resumed run stores no prompt, so only the store can say where its messages go. */
    private void placeAfterEarlierMessages() {
        runs.sessions.store.read(run.sessionId(), 0, Integer.MAX_VALUE).stream()
                .filter(stored -> stored.time().isBefore(run.started()))
                .forEach(this::place);
    }

    private void place(StoredMessage stored) {
        placed = true;
        next = new WireMessages.Position(run.sessionId(), stored.position() + 1);
        if (stored.message().role() == Role.ASSISTANT) {
            lastAnswer = new WireMessages.Position(run.sessionId(), stored.position());
        }
    }

    private void progress(RunEvent event) {
        if (event instanceof RunEvent.Started) {
            publish(EventType.SESSION_RUN_STARTED, tracked.toJson().put("agentProfile", run.agent()));
            publish(EventType.SESSION_STATUS, Map.of("status", "running"));
        } else if (event instanceof RunEvent.StepStarted step) {
            context = Optional.of(context(step));
            publish(EventType.SESSION_CONTEXT, context(step));
        } else if (event instanceof RunEvent.UsageReported report) {
            publish(EventType.SESSION_USAGE, usage(report.usage()));
        } else if (event instanceof RunEvent.Retrying retry) {
            publish(
                    EventType.SESSION_RETRY,
                    new Retry(next.messageId(), retry.cause(), retry.delay().toMillis()));
        } else if (event instanceof RunEvent.Warning warning) {
            publish(EventType.SESSION_WARNING, Map.of("message", warning.message()));
        } else if (event instanceof RunEvent.SubagentStarted started) {
            adopt(started.child());
        } else if (event instanceof RunEvent.Finished finished) {
            finish(finished.result(), event.time());
        }
    }

    private void publishPart(Role role, JsonNode part) {
        publish(EventType.MESSAGE_PART_UPDATED, new PartUpdate(role, part, Optional.empty()));
    }

    /** The user's text is echoed without a {@code delta}, so that deltas add up to the answer alone. */
    private void stored(StoredMessage stored) {
        Role role = stored.message().role();
        place(stored);
        if (role == Role.TOOL) {
            return;
        }
        ObjectNode message = WireMessages.shape(run.sessionId(), stored);
        if (role == Role.USER) {
            message.path("parts").forEach(part -> publishPart(role, part));
        }
        publish(EventType.MESSAGE_UPDATED, Map.of("message", message));
    }

    private void adopt(Run child) {
        runs.bus.publish(
                EventType.SESSION_CREATED, Subject.session(child.sessionId()), Map.of("parentID", run.sessionId()));
        runs.track(child);
        publish(EventType.SESSION_SUBAGENT_STARTED, new Subagent(child.sessionId(), child.id(), child.agent()));
    }

    private void finish(RunResult result, Instant time) {
        String status = switch (result.reason()) {
            case COMPLETED -> "completed";
            case CANCELLED -> "cancelled";
            case TIME_LIMIT -> "timeout";
            default -> "error";
        };
        Optional<String> error = Optional.of(result.detail())
                .filter(detail -> !result.isCompleted() && result.reason() != StopReason.CANCELLED);
        error.ifPresent(message -> publish(
                EventType.SESSION_ERROR,
                Map.of("error", new Failure(result.reason().name(), message))));
        context.ifPresent(this::remember);
        publish(EventType.SESSION_STATUS, Map.of("status", "idle"));
        runs.finish(tracked, new Outcome(time.toEpochMilli(), status, result.reason(), usage(result.usage()), error));
    }

    private void remember(ObjectNode last) {
        try {
            runs.sessions.change(run.sessionId(), note -> note.withContext(last));
        } catch (IOException | RuntimeException e) {
            LOG.log(
                    System.Logger.Level.WARNING,
                    "Could not note how full the window of %s is: %s".formatted(run.sessionId(), e));
        }
    }

    private static ObjectNode context(RunEvent.StepStarted step) {
        TokenAccount tokens = step.tokens();
        ObjectNode json = Json.object()
                .put("window", step.contextWindow())
                .put("windowSource", Json.lowerCase(step.windowSource()))
                .put("available", tokens.available())
                .put("used", tokens.total())
                .put("omittedMessages", step.omittedMessages())
                .put("shortenedResults", step.shortenedResults());
        json.putObject("tokens")
                .put("system", tokens.system())
                .put("tools", tokens.tools())
                .put("memory", tokens.memory())
                .put("history", tokens.history());
        return json;
    }

    static Tokens usage(Usage usage) {
        return new Tokens(
                usage.inputTokens(),
                usage.outputTokens(),
                usage.cacheReadTokens(),
                usage.cacheWriteTokens(),
                usage.cost());
    }

    private void publish(EventType type, Object properties) {
        runs.bus.publish(type, Subject.of(run), properties);
    }
}
