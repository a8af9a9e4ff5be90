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
import dev.tandem.core.window.TokenAccount;
import dev.tandem.engine.serve.event.EventType;
import dev.tandem.engine.serve.event.Subject;
import dev.tandem.engine.serve.http.Json;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;

/** Tells the bus what one run does, in the wire's words. It is called by one thread at a time. */
final class RunEventPublisher implements Consumer<RunEvent> {
    private static final System.Logger LOG = System.getLogger(RunEventPublisher.class.getName());

    private final Runs runs;
    private final TrackedRun tracked;
    private final Run run;
    private Optional<ObjectNode> context = Optional.empty();
    private Messages.Place lastAnswer;
    private Messages.Place next;

    RunEventPublisher(Runs runs, TrackedRun tracked) {
        this.runs = runs;
        this.tracked = tracked;
        this.run = tracked.run;
        this.next = new Messages.Place(run.sessionId(), 0);
        this.lastAnswer = next;
    }

    @Override
    public void accept(RunEvent event) {
        tracked.lastActivity = event.time();
        if (event instanceof RunEvent.TextDelta delta) {
            publish(
                    EventType.MESSAGE_PART_UPDATED,
                    part(next.part("text", "text").put("text", delta.text()), Role.ASSISTANT)
                            .put("delta", delta.text()));
        } else if (event instanceof RunEvent.ReasoningDelta delta) {
            publish(
                    EventType.MESSAGE_PART_UPDATED,
                    part(next.part("reasoning", "reasoning").put("text", delta.text()), Role.ASSISTANT));
        } else if (event instanceof RunEvent.MessageStored stored) {
            stored(StoredMessage.of(stored.position(), stored.time(), stored.message()));
        } else if (event instanceof RunEvent.ToolCalled called) {
            publish(
                    EventType.MESSAGE_PART_UPDATED,
                    part(lastAnswer.call(called.call()).put("state", "running"), Role.ASSISTANT));
        } else if (event instanceof RunEvent.ToolFinished done) {
            ObjectNode call = Messages.finish(
                    lastAnswer.call(done.call()),
                    done.result().output(),
                    done.result().isError());
            publish(EventType.MESSAGE_PART_UPDATED, part(call, Role.ASSISTANT));
        } else if (event instanceof RunEvent.ApprovalRequested asked) {
            publish(EventType.PERMISSION_ASKED, PermissionRoutes.shape(asked.approval()));
        } else if (event instanceof RunEvent.ApprovalResolved answered) {
            publish(EventType.PERMISSION_REPLIED, runs.decisions.add(answered.approval(), event.time()));
        } else {
            progress(event);
        }
    }

    private void progress(RunEvent event) {
        if (event instanceof RunEvent.Started) {
            publish(EventType.SESSION_RUN_STARTED, tracked.toJson().put("agentProfile", run.agent()));
            publish(EventType.SESSION_STATUS, Json.object().put("status", "running"));
        } else if (event instanceof RunEvent.StepStarted step) {
            context = Optional.of(context(step));
            publish(EventType.SESSION_CONTEXT, context(step));
        } else if (event instanceof RunEvent.UsageReported report) {
            publish(EventType.SESSION_USAGE, usage(report.usage()));
        } else if (event instanceof RunEvent.Retrying retry) {
            publish(
                    EventType.SESSION_RETRY,
                    Json.object()
                            .put("messageID", next.messageId())
                            .put("cause", retry.cause())
                            .put("delayMs", retry.delay().toMillis()));
        } else if (event instanceof RunEvent.Warning warning) {
            publish(EventType.SESSION_WARNING, Json.object().put("message", warning.message()));
        } else if (event instanceof RunEvent.SubagentStarted started) {
            adopt(started.child());
        } else if (event instanceof RunEvent.Finished finished) {
            finish(finished.result(), event.time());
        }
    }

    private static ObjectNode part(JsonNode part, Role role) {
        return Json.object().put("role", Json.lowerCase(role)).set("part", part);
    }

    /** The user's text is echoed without a {@code delta}, so that deltas add up to the answer alone. */
    private void stored(StoredMessage stored) {
        Role role = stored.message().role();
        next = new Messages.Place(run.sessionId(), stored.position() + 1);
        if (role == Role.TOOL) {
            return;
        }
        ObjectNode message = Messages.shape(run.sessionId(), stored);
        if (role == Role.USER) {
            message.path("parts").forEach(part -> publish(EventType.MESSAGE_PART_UPDATED, part(part, role)));
        } else {
            lastAnswer = new Messages.Place(run.sessionId(), stored.position());
        }
        publish(EventType.MESSAGE_UPDATED, Json.object().set("message", message));
    }

    private void adopt(Run child) {
        runs.bus.publish(
                EventType.SESSION_CREATED,
                Subject.session(child.sessionId()),
                Json.object().put("parentID", run.sessionId()));
        runs.track(child);
        publish(
                EventType.SESSION_SUBAGENT_STARTED,
                Json.object()
                        .put("childSessionID", child.sessionId())
                        .put("childRunID", child.id())
                        .put("agentID", child.agent()));
    }

    private void finish(RunResult result, Instant time) {
        String status = switch (result.reason()) {
            case COMPLETED -> "completed";
            case CANCELLED -> "cancelled";
            case TIME_LIMIT -> "timeout";
            default -> "error";
        };
        ObjectNode outcome = Json.object()
                .put("finishedAtMs", time.toEpochMilli())
                .put("status", status)
                .put("reason", Json.lowerCase(result.reason()));
        outcome.set("usage", usage(result.usage()));
        if (!result.isCompleted() && result.reason() != StopReason.CANCELLED) {
            outcome.put("error", result.detail());
            publish(
                    EventType.SESSION_ERROR,
                    Json.object()
                            .set(
                                    "error",
                                    Json.object()
                                            .put("code", result.reason().name())
                                            .put("message", result.detail())));
        }
        context.ifPresent(this::remember);
        publish(EventType.SESSION_STATUS, Json.object().put("status", "idle"));
        runs.finish(tracked, outcome);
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

    private static ObjectNode usage(Usage usage) {
        return Json.object()
                .put("inputTokens", usage.inputTokens())
                .put("outputTokens", usage.outputTokens())
                .put("cacheReadTokens", usage.cacheReadTokens())
                .put("cacheWriteTokens", usage.cacheWriteTokens());
    }

    private void publish(EventType type, ObjectNode properties) {
        runs.bus.publish(type, Subject.of(run), properties);
    }
}
