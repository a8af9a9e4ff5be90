package dev.tandem.providers.opentelemetry;

import dev.tandem.core.message.Message;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.model.Model;
import dev.tandem.core.model.ModelException;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.model.ModelResponse;
import dev.tandem.core.model.Usage;
import dev.tandem.core.run.Run;
import dev.tandem.core.run.RunResult;
import dev.tandem.core.run.Tracer;
import dev.tandem.core.tool.ToolResult;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.context.Context;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/**
 * Records runs, model calls and tool calls as OpenTelemetry spans, by its conventions for generative AI. Prompts,
 * answers, tools' arguments and output, and the text of errors are left out unless {@link #withContent} is used.
 */
@SuppressWarnings("exports") // Requiring OpenTelemetry transitively would make every modular host compile against it.
public final class OpenTelemetryTracer implements Tracer {
    private static final AttributeKey<List<String>> FINISH_REASONS =
            AttributeKey.stringArrayKey("gen_ai.response.finish_reasons");

    private final io.opentelemetry.api.trace.Tracer tracer;
    private final boolean recordsContent;

    private OpenTelemetryTracer(io.opentelemetry.api.trace.Tracer tracer, boolean recordsContent) {
        this.tracer = tracer;
        this.recordsContent = recordsContent;
    }

    public static OpenTelemetryTracer of(OpenTelemetry openTelemetry) {
        return new OpenTelemetryTracer(openTelemetry.getTracer("dev.tandem"), false);
    }

    /** A tracer that also records content. Whoever can read the traces can then read the prompts and the code. */
    public OpenTelemetryTracer withContent() {
        return new OpenTelemetryTracer(tracer, true);
    }

    @Override
    public Span<RunResult> startRun(Run run, Model model, Message prompt) {
        Operation<RunResult> operation = new Operation<>(describe(model, builder("invoke_agent", run.agent(), run))) {
            @Override
            void record(RunResult result) {
                String reason = result.reason().name().toLowerCase(Locale.ROOT);
                span.setAttribute("tandem.run.stop_reason", reason);
                usage(result.usage());
                content(
                        "gen_ai.output.messages",
                        () -> ContentJson.output(
                                Message.assistant(result.text()), result.isCompleted() ? "stop" : reason));
                if (!result.isCompleted()) {
                    error(reason, recordsContent ? result.detail() : "");
                }
            }
        };
        operation.content("gen_ai.input.messages", () -> ContentJson.input(List.of(prompt)));
        return operation;
    }

    @Override
    public Span<ModelResponse> startModelCall(Run run, Model model, ModelRequest request) {
        SpanBuilder builder =
                describe(model, builder("chat", model.name().orElse(""), run)).setSpanKind(SpanKind.CLIENT);
        request.maxOutputTokens().ifPresent(tokens -> builder.setAttribute("gen_ai.request.max_tokens", tokens));
        request.temperature().ifPresent(value -> builder.setAttribute("gen_ai.request.temperature", value));
        Operation<ModelResponse> operation = new Operation<>(builder) {
            @Override
            void record(ModelResponse response) {
                String reason = finishReason(response);
                span.setAttribute(FINISH_REASONS, List.of(reason));
                usage(response.usage());
                content("gen_ai.output.messages", () -> ContentJson.output(response.message(), reason));
            }
        };
        operation.content("gen_ai.system_instructions", () -> ContentJson.instructions(request.system()));
        operation.content("gen_ai.input.messages", () -> ContentJson.input(request.messages()));
        return operation;
    }

    @Override
    public Span<ToolResult> startToolCall(Run run, ToolCallPart call) {
        SpanBuilder builder = builder("execute_tool", call.name(), run)
                .setAttribute("gen_ai.tool.name", call.name())
                .setAttribute("gen_ai.tool.type", "function");
        if (!call.id().isEmpty()) {
            builder.setAttribute("gen_ai.tool.call.id", call.id());
        }
        Operation<ToolResult> operation = new Operation<>(builder) {
            @Override
            void record(ToolResult result) {
                content("gen_ai.tool.call.result", result::output);
                if (result.isError()) {
                    error("tool_error", "");
                }
            }
        };
        operation.content("gen_ai.tool.call.arguments", call::argumentsJson);
        return operation;
    }

    private SpanBuilder builder(String operation, String subject, Run run) {
        return tracer.spanBuilder((operation + " " + subject).strip())
                .setAttribute("gen_ai.operation.name", operation)
                .setAttribute("gen_ai.agent.name", run.agent())
                .setAttribute("gen_ai.conversation.id", run.sessionId())
                .setAttribute("tandem.run.id", run.id());
    }

    private static SpanBuilder describe(Model model, SpanBuilder builder) {
        model.name().ifPresent(name -> builder.setAttribute("gen_ai.request.model", name));
        return builder.setAttribute("gen_ai.provider.name", model.provider().orElse("unknown"));
    }

    private static String finishReason(ModelResponse response) {
        return switch (response.finishReason()) {
            case COMPLETE -> response.message().toolCalls().isEmpty() ? "stop" : "tool_call";
            case TRUNCATED -> "length";
            case REFUSED -> "content_filter";
        };
    }

    /** A started span, with the context that carries it and the caller's baggage to other threads. */
    private abstract class Operation<T> implements Span<T> {
        final io.opentelemetry.api.trace.Span span;
        private final Context context;

        Operation(SpanBuilder builder) {
            span = builder.startSpan();
            context = Context.current().with(span);
        }

        abstract void record(T result);

        @Override
        @SuppressWarnings("MustBeClosedChecker") // The caller closes it, through the scope that is returned.
        public Scope makeCurrent() {
            return context.makeCurrent()::close;
        }

        @Override
        public void end(T result) {
            record(result);
            span.end();
        }

        @Override
        public void fail(Throwable cause) {
            error(
                    cause instanceof ModelException known
                            ? known.kind().name().toLowerCase(Locale.ROOT)
                            : cause.getClass().getName(),
                    "");
            span.end();
        }

        void error(String type, String description) {
            span.setAttribute("error.type", type).setStatus(StatusCode.ERROR, description);
        }

        void usage(Usage usage) {
            if (!usage.equals(Usage.NONE)) {
                span.setAttribute("gen_ai.usage.input_tokens", usage.inputTokens())
                        .setAttribute("gen_ai.usage.output_tokens", usage.outputTokens())
                        .setAttribute("gen_ai.usage.cache_read.input_tokens", usage.cacheReadTokens())
                        .setAttribute("gen_ai.usage.cache_creation.input_tokens", usage.cacheWriteTokens());
            }
        }

        void content(String attribute, Supplier<String> value) {
            if (recordsContent && span.isRecording()) {
                span.setAttribute(attribute, value.get());
            }
        }
    }
}
