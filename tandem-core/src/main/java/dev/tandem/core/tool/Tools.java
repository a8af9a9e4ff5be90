package dev.tandem.core.tool;

import dev.tandem.core.tool.internal.RecordTool;

/**
 * Makes a tool from a name, a description and a function of a record. The record gives the schema.
 *
 * <pre>{@code
 * record Lookup(@Description("Such as PAY-12") String id, Optional<Boolean> withComments) {}
 * Tool tool = Tools.readOnly("ticket", "Reads a ticket.", Lookup.class, lookup -> tracker.read(lookup.id()));
 * }</pre>
 *
 * <p>Components may be strings, booleans, numbers, enums, records, lists, sets, maps with string keys, {@code Instant},
 * {@code UUID} and {@code Path}. Each is required unless it is an {@code Optional} or {@code @Nullable}. In a named
 * module, open the record's package to {@code dev.tandem.core}.
 *
 * <p>In a run with a workspace, a {@code Path} arrives as a real path inside it, and any other is refused.
 */
public final class Tools {
    /** A tool's work. What it throws reaches the model as an error result. It is cancelled by an interrupt. */
    @FunctionalInterface
    public interface Action<R extends Record> {
        String run(R arguments) throws Exception;
    }

    /** An {@link Action} that also learns the call's session, run, workspace and attributes. */
    @FunctionalInterface
    public interface RequestAction<R extends Record> {
        String run(R arguments, ToolRequest request) throws Exception;
    }

    private Tools() {}

    /**
     * A tool that may change things, and so by default needs approval.
     *
     * @throws IllegalArgumentException if a component has a type that JSON cannot carry
     */
    public static <R extends Record> Tool of(String name, String description, Class<R> arguments, Action<R> action) {
        return RecordTool.of(name, description, arguments, (given, call) -> ToolResult.of(action.run(given)));
    }

    /** Like {@link #of(String, String, Class, Action)}, for a tool that needs to know who calls it. */
    public static <R extends Record> Tool of(
            String name, String description, Class<R> arguments, RequestAction<R> action) {
        return RecordTool.of(name, description, arguments, (given, call) -> ToolResult.of(action.run(given, call)));
    }

    /** A tool that changes nothing, and so by default is allowed, and runs beside others like it. */
    public static <R extends Record> Tool readOnly(
            String name, String description, Class<R> arguments, Action<R> action) {
        return RecordTool.of(name, description, arguments, (given, call) -> ToolResult.of(action.run(given)))
                .readOnly();
    }

    /** Like {@link #readOnly(String, String, Class, Action)}, for a tool that needs to know who calls it. */
    public static <R extends Record> Tool readOnly(
            String name, String description, Class<R> arguments, RequestAction<R> action) {
        return RecordTool.of(name, description, arguments, (given, call) -> ToolResult.of(action.run(given, call)))
                .readOnly();
    }
}
