package dev.tandem.core.tool;

import java.util.Objects;
import java.util.Optional;

/** One call of a {@link Tool}. */
public final class ToolRequest {
    private final String arguments;
    private final Optional<String> sessionId;

    private ToolRequest(String arguments, Optional<String> sessionId) {
        this.arguments = Objects.requireNonNull(arguments, "arguments");
        this.sessionId = sessionId;
    }

    /** A call with the given JSON object as its arguments. */
    public static ToolRequest of(String argumentsJson) {
        return new ToolRequest(argumentsJson, Optional.empty());
    }

    public ToolRequest inSession(String id) {
        return new ToolRequest(arguments, Optional.of(id));
    }

    /** The arguments as the caller sent them: JSON text, which may be malformed. */
    public String argumentsJson() {
        return arguments;
    }

    /** The session whose agent makes the call, if an agent does. */
    public Optional<String> sessionId() {
        return sessionId;
    }
}
