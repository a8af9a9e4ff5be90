package dev.tandem.core.run;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.internal.storage.StoredJson;
import dev.tandem.core.internal.text.LenientJson;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.internal.MessageJson;
import dev.tandem.core.model.Usage;
import dev.tandem.core.window.TokenAccount;
import java.util.Locale;

/** Writes the JSON of run events. Hosts store and parse it, so no field may be renamed or removed. */
final class RunEventJson {
    private RunEventJson() {}

    static String write(RunEvent event) {
        String type = event.getClass().getSimpleName().replaceAll("(?<=[a-z])(?=[A-Z])", "_");
        ObjectNode json = StoredJson.object().put("type", type.toLowerCase(Locale.ROOT));
        json.setAll(run(event.run())
                .put("sequence", event.sequence())
                .put("time", event.time().toString()));
        addValues(event, json);
        return StoredJson.write(json);
    }

    private static void addValues(RunEvent event, ObjectNode json) {
        if (event instanceof RunEvent.Started) {
            json.put("parent_run_id", event.run().parent().map(Run::id).orElse(null));
        } else if (event instanceof RunEvent.Planned planned) {
            json.put("used_fallback", planned.usedFallback())
                    .set("repo_context", LenientJson.parse(planned.repoContextJson()));
        } else if (event instanceof RunEvent.MessageStored stored) {
            json.put("position", stored.position()).set("message", StoredJson.tree(MessageJson.of(stored.message())));
        } else if (event instanceof RunEvent.WindowCut cut) {
            json.put("omitted_messages", cut.omittedMessages());
        } else if (event instanceof RunEvent.StepStarted step) {
            json.put("step", step.step())
                    .put("context_window", step.contextWindow())
                    .put("window_source", name(step.windowSource()))
                    .put("omitted_messages", step.omittedMessages())
                    .put("shortened_results", step.shortenedResults())
                    .set("tokens", tokens(step.tokens()));
        } else if (event instanceof RunEvent.TextDelta delta) {
            json.put("text", delta.text());
        } else if (event instanceof RunEvent.ReasoningDelta delta) {
            json.put("text", delta.text());
        } else if (event instanceof RunEvent.Retrying retry) {
            json.put("cause", retry.cause()).put("delay_ms", retry.delay().toMillis());
        } else if (event instanceof RunEvent.UsageReported reported) {
            json.set("usage", usage(reported.usage()));
        } else if (event instanceof RunEvent.ToolCalled called) {
            json.set("call", call(called.call()));
        } else if (event instanceof RunEvent.ToolFinished finished) {
            json.set("call", call(finished.call()));
            json.putObject("result")
                    .put("output", finished.result().output())
                    .put("error", finished.result().isError())
                    .set("metadata", LenientJson.parse(finished.result().metadataJson()));
        } else if (event instanceof RunEvent.ApprovalRequested requested) {
            json.set("approval", approval(requested.approval()));
        } else if (event instanceof RunEvent.ApprovalResolved resolved) {
            json.put("answer", name(resolved.approval().answer().orElseThrow()))
                    .set("approval", approval(resolved.approval()));
        } else if (event instanceof RunEvent.SubagentStarted started) {
            json.set("child", run(started.child()));
        } else if (event instanceof RunEvent.Warning warning) {
            json.put("message", warning.message());
        } else {
            RunResult result = ((RunEvent.Finished) event).result();
            json.putObject("result")
                    .put("reason", name(result.reason()))
                    .put("detail", result.detail())
                    .put("text", result.text())
                    .put("steps", result.steps())
                    .set("usage", usage(result.usage()));
        }
    }

    private static String name(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private static ObjectNode run(Run run) {
        return StoredJson.object()
                .put("run_id", run.id())
                .put("session_id", run.sessionId())
                .put("agent", run.agent());
    }

    private static ObjectNode call(ToolCallPart call) {
        return StoredJson.object().put("id", call.id()).put("name", call.name()).put("arguments", call.argumentsJson());
    }

    private static ObjectNode approval(Approval approval) {
        return run(approval.run())
                .put("id", approval.id())
                .put("subject", approval.subject())
                .put("reason", approval.reason())
                .put("requested", approval.requested().toString())
                .put("expires", approval.expires().toString())
                .set("call", call(approval.call()));
    }

    private static ObjectNode tokens(TokenAccount tokens) {
        return StoredJson.object()
                .put("system", tokens.system())
                .put("tools", tokens.tools())
                .put("history", tokens.history())
                .put("memory", tokens.memory())
                .put("available", tokens.available());
    }

    private static ObjectNode usage(Usage usage) {
        return StoredJson.tree(StoredRun.Spent.of(usage));
    }
}
