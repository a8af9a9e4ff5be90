package dev.tandem.core.tool;

import java.util.Objects;

/** One call of a {@link Tool}. */
public final class ToolRequest {
    private final String arguments;

    private ToolRequest(String arguments) {
        this.arguments = Objects.requireNonNull(arguments, "arguments");
    }

    /** A call with the given JSON object as its arguments. */
    public static ToolRequest of(String argumentsJson) {
        return new ToolRequest(argumentsJson);
    }

    /** The arguments as the caller sent them: JSON text, which may be malformed. */
    public String argumentsJson() {
        return arguments;
    }
}
