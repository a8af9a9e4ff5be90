package dev.tandem.core.tool;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a model is told about a tool. */
public final class ToolSpec {
    private final String name;
    private final String description;
    private final String inputSchema;
    private final boolean readOnly;

    private ToolSpec(String name, String description, String inputSchema, boolean readOnly) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("A tool's name must not be blank");
        }
        this.name = name;
        this.description = Objects.requireNonNull(description, "description");
        this.inputSchema = Objects.requireNonNull(inputSchema, "inputSchema");
        this.readOnly = readOnly;
    }

    /** A tool that may change things. {@code inputSchema} is the text of a JSON Schema for an object. */
    public static ToolSpec of(String name, String description, String inputSchema) {
        return new ToolSpec(name, description, inputSchema, false);
    }

    /** The same tool, declared to change nothing of the user's. */
    public ToolSpec asReadOnly() {
        return new ToolSpec(name, description, inputSchema, true);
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

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ToolSpec that
                && name.equals(that.name)
                && description.equals(that.description)
                && inputSchema.equals(that.inputSchema)
                && readOnly == that.readOnly;
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, description, inputSchema, readOnly);
    }

    @Override
    public String toString() {
        return name;
    }
}
