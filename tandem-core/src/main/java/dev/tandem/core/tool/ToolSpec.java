package dev.tandem.core.tool;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a model is told about a tool. */
public final class ToolSpec {
    private final String name;
    private final String description;
    private final String inputSchema;
    private final boolean readOnly;
    private final boolean graphTool;

    private ToolSpec(String name, String description, String inputSchema, boolean readOnly, boolean graphTool) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("A tool's name must not be blank");
        }
        this.name = name;
        this.description = Objects.requireNonNull(description, "description");
        this.inputSchema = Objects.requireNonNull(inputSchema, "inputSchema");
        this.readOnly = readOnly;
        this.graphTool = graphTool;
    }

    /** A tool that may change things. {@code inputSchema} is the text of a JSON Schema for an object. */
    public static ToolSpec of(String name, String description, String inputSchema) {
        return new ToolSpec(name, description, inputSchema, false, false);
    }

    /** The same tool, declared to change nothing of the user's. */
    public ToolSpec asReadOnly() {
        return new ToolSpec(name, description, inputSchema, true, graphTool);
    }

    /**
     * The same tool, declared to be one of the repo graph's. A run removes the arguments that begin with {@code __} from a
     * model's calls. If the tool is read-only and the policy limits reading, the run also adds {@code readable_paths}.
     */
    public ToolSpec asGraphTool() {
        return new ToolSpec(name, description, inputSchema, readOnly, true);
    }

    public String name() {
        return name;
    }

    public String description() {
        return description;
    }

    /** The JSON Schema of the arguments, as text. */
    public String inputSchema() {
        return inputSchema;
    }

    public boolean isReadOnly() {
        return readOnly;
    }

    public boolean isGraphTool() {
        return graphTool;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ToolSpec that
                && name.equals(that.name)
                && description.equals(that.description)
                && inputSchema.equals(that.inputSchema)
                && readOnly == that.readOnly
                && graphTool == that.graphTool;
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, description, inputSchema, readOnly, graphTool);
    }

    @Override
    public String toString() {
        return name;
    }
}
