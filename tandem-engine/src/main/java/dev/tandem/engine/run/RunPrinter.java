package dev.tandem.engine.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.model.Usage;
import dev.tandem.core.run.Run;
import dev.tandem.core.run.RunEvent;
import dev.tandem.core.run.RunResult;
import dev.tandem.core.tool.ToolResult;
import dev.tandem.engine.support.Terminal;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Locale;

/** Shows a run: the answer on standard output, or one JSON object in its place, and all else on standard error. */
final class RunPrinter {
    private static final int VERSION = 1;
    private static final int MAX_NOTE_CHARS = 160;
    private static final ObjectMapper MAPPER = new ObjectMapper();

    private final PrintWriter out;
    private final PrintWriter err;
    private final boolean json;

    /** Whether a program reads the answer, so that only the one which fits is printed. */
    private final boolean typedAnswer;

    private final boolean onScreen;
    private final ObjectNode details = MAPPER.createObjectNode();
    private final ArrayNode calls = details.putArray("tool_calls");
    private final ArrayNode warnings = details.putArray("warnings");
    private boolean midLine;

    RunPrinter(PrintWriter out, PrintWriter err, boolean json, boolean typedAnswer) {
        this.typedAnswer = typedAnswer;
        this.out = out;
        this.err = err;
        this.json = json;
        this.onScreen = !json && Terminal.isAttached(1);
    }

    void accept(RunEvent event) throws IOException {
        if (event instanceof RunEvent.TextDelta delta) {
            write(typedAnswer ? "" : delta.text());
        } else if (event instanceof RunEvent.StepStarted step) {
            details.put("context_window", step.contextWindow())
                    .put("context_window_source", lower(step.windowSource()))
                    .put("omitted_messages", step.omittedMessages());
        } else if (event instanceof RunEvent.ToolCalled called) {
            note(brief("> " + called.call().name() + " " + called.call().argumentsJson()));
        } else if (event instanceof RunEvent.ToolFinished finished) {
            toolFinished(finished.call(), finished.result());
        } else if (event instanceof RunEvent.Retrying retry) {
            note("Retrying in %d ms%s: %s"
                    .formatted(
                            retry.delay().toMillis(), midLine ? ", from the start of this answer" : "", retry.cause()));
        } else if (event instanceof RunEvent.Planned planned) {
            JsonNode context = MAPPER.readTree(planned.repoContextJson());
            details.set("repo_context", context);
            if (planned.usedFallback()) {
                warn("Planning without the repo graph: " + context.path("error").asText());
            }
        } else if (event instanceof RunEvent.Warning warning) {
            warn(warning.message());
        } else if (event instanceof RunEvent.Finished finished) {
            finish(event.run(), finished.result());
        }
    }

    private void toolFinished(ToolCallPart call, ToolResult result) {
        calls.addObject()
                .put("name", call.name())
                .put("arguments", call.argumentsJson())
                .put("is_error", result.isError())
                .put("output", result.output());
        if (result.isError()) {
            note(brief("  " + call.name() + ": " + result.output().strip()));
            if (result.output().endsWith("nobody to ask.")) {
                note("  To allow it without a terminal, give --allow " + call.name() + "[:PATTERN] or --yes.");
            }
        }
    }

    private void finish(Run run, RunResult result) {
        if (json) {
            ObjectNode summary = MAPPER.createObjectNode()
                    .put("version", VERSION)
                    .put("session_id", run.sessionId())
                    .put("run_id", run.id())
                    .put("agent", run.agent())
                    .put("reason", lower(result.reason()))
                    .put("detail", result.detail())
                    .put("text", result.text())
                    .put("steps", result.steps());
            Usage usage = result.usage();
            summary.putObject("usage")
                    .put("input_tokens", usage.inputTokens())
                    .put("output_tokens", usage.outputTokens())
                    .put("cache_read_tokens", usage.cacheReadTokens())
                    .put("cache_write_tokens", usage.cacheWriteTokens())
                    .put("cost_usd", usage.cost().orElse(null));
            result.changes().files().forEach(summary.putArray("changed_files")::add);
            out.println(summary.setAll(details).toString());
        } else {
            write(typedAnswer && result.isCompleted() ? result.text() : "");
            int changed = result.changes().files().size();
            if (changed > 0) {
                note("Changed %d %s. To review: tandem-engine sessions diff %s"
                        .formatted(changed, changed == 1 ? "file" : "files", run.sessionId()));
            }
            note("Session " + run.sessionId() + "; tokens: " + result.usage());
        }
        if (!result.isCompleted()) {
            note("Error: " + lower(result.reason()) + ": " + result.detail());
        }
    }

    private void write(String text) {
        if (!json && !text.isEmpty()) {
            // On a screen, an escape sequence in the answer could disguise the next question.
            out.print(onScreen ? Terminal.inert(text.replace("\r", "")) : text);
            out.flush();
            midLine = !text.endsWith("\n");
        }
    }

    void warn(String message) {
        warnings.add(message);
        note("Warning: " + message);
    }

    private void note(String line) {
        write(midLine ? "\n" : "");
        err.println(Terminal.exact(line));
        err.flush();
    }

    private static String brief(String text) {
        String line = text.replace('\n', ' ');
        return line.codePointCount(0, line.length()) <= MAX_NOTE_CHARS
                ? line
                : line.substring(0, line.offsetByCodePoints(0, MAX_NOTE_CHARS)) + "…";
    }

    private static String lower(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
