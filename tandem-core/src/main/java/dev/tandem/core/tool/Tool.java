package dev.tandem.core.tool;

/** Something that a model, or a client on the wire, can call by name with JSON arguments. Safe for many threads. */
public interface Tool {
    ToolSpec spec();

    /**
     * Runs one call. A mistake in the arguments is an {@linkplain ToolResult#error error result} that says how to correct
     * it, not an exception. A call is cancelled by interrupting its thread.
     */
    ToolResult execute(ToolRequest request) throws InterruptedException;
}
