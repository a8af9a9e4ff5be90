package dev.tandem.core.tool;

import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** One call of a {@link Tool}: its arguments, and who makes it. Only the arguments come from a model. */
public final class ToolRequest {
    private final String arguments;
    private final Optional<String> sessionId;
    private final Optional<String> runId;
    private final Optional<Path> workspace;
    private final Map<String, String> attributes;

    private ToolRequest(
            String arguments,
            Optional<String> sessionId,
            Optional<String> runId,
            Optional<Path> workspace,
            Map<String, String> attributes) {
        this.arguments = Objects.requireNonNull(arguments, "arguments");
        this.sessionId = sessionId;
        this.runId = runId;
        this.workspace = workspace;
        this.attributes = attributes;
    }

    /** A call with the given JSON object as its arguments. */
    public static ToolRequest of(String argumentsJson) {
        return new ToolRequest(argumentsJson, Optional.empty(), Optional.empty(), Optional.empty(), Map.of());
    }

    public ToolRequest inSession(String id) {
        return new ToolRequest(arguments, Optional.of(id), runId, workspace, attributes);
    }

    public ToolRequest inRun(String id) {
        return new ToolRequest(arguments, sessionId, Optional.of(id), workspace, attributes);
    }

    public ToolRequest inWorkspace(Path folder) {
        return new ToolRequest(arguments, sessionId, runId, Optional.of(folder), attributes);
    }

    public ToolRequest withAttributes(Map<String, String> values) {
        return new ToolRequest(arguments, sessionId, runId, workspace, Map.copyOf(values));
    }

    /** The arguments as the caller sent them: JSON text, which may be malformed. */
    public String argumentsJson() {
        return arguments;
    }

    /** The session whose agent makes the call, if an agent does. */
    public Optional<String> sessionId() {
        return sessionId;
    }

    /** The run that makes the call, if one does. A subagent has a run of its own. */
    public Optional<String> runId() {
        return runId;
    }

    /** The real path of the folder that the caller works in, if it has one. */
    public Optional<Path> workspace() {
        return workspace;
    }

    /** What the host attached to the run, such as its {@code tenant}. */
    public Map<String, String> attributes() {
        return attributes;
    }
}
