package dev.tandem.core.run;

import dev.tandem.core.message.Message;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.model.Model;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.model.ModelResponse;
import dev.tandem.core.tool.ToolResult;

/**
 * Records runs, model calls and tool calls as spans. {@code tandem-providers} has one for OpenTelemetry.
 *
 * <p>A span's parent is the span that is current on the thread that starts it. Unlike a listener, a tracer is called on
 * the threads that do the work, so it must be quick, be safe for many threads, and not throw.
 */
public interface Tracer {
    /** Records nothing. */
    Tracer NONE = new Tracer() {};

    /**
     * One operation in progress. It gets exactly one call of {@link #end} or {@link #fail}.
     *
     * @param <T> the operation's result
     */
    interface Span<T> {
        /** Makes this span current on the calling thread, until the scope is closed there. */
        default Scope makeCurrent() {
            return () -> {};
        }

        default void end(T result) {}

        /** Ends an operation that has no result. The exception's message may hold prompts or keys. */
        default void fail(Throwable cause) {}
    }

    /** The time during which a span is current on one thread. */
    interface Scope extends AutoCloseable {
        @Override
        void close();
    }

    /** Called on the host's thread, or for a subagent within its {@code task} call. */
    default Span<RunResult> startRun(Run run, Model model, Message prompt) {
        return new Span<>() {};
    }

    /** The span includes the model's own retries. */
    default Span<ModelResponse> startModelCall(Run run, Model model, ModelRequest request) {
        return new Span<>() {};
    }

    /** The span includes any wait for approval. A call that is denied ends with an error result. */
    default Span<ToolResult> startToolCall(Run run, ToolCallPart call) {
        return new Span<>() {};
    }
}
