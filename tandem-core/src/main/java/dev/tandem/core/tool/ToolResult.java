package dev.tandem.core.tool;

import java.util.Objects;

/** What a {@link Tool} answers: text for the model, and metadata for programs. */
public final class ToolResult {
    private static final String NO_METADATA = "{}";

    private final String output;
    private final String metadata;
    private final boolean error;

    private ToolResult(String output, String metadata, boolean error) {
        this.output = Objects.requireNonNull(output, "output");
        this.metadata = Objects.requireNonNull(metadata, "metadata");
        this.error = error;
    }

    public static ToolResult of(String output) {
        return new ToolResult(output, NO_METADATA, false);
    }

    /** A call that failed or was refused. The message names the cause. */
    public static ToolResult error(String message) {
        return new ToolResult(message, NO_METADATA, true);
    }

    /** The same result with the given JSON object as its metadata. */
    public ToolResult withMetadata(String metadataJson) {
        return new ToolResult(output, metadataJson, error);
    }

    public String output() {
        return output;
    }

    /** A JSON object, as text. It is never sent to a model. */
    public String metadataJson() {
        return metadata;
    }

    public boolean isError() {
        return error;
    }

    @Override
    public String toString() {
        return output;
    }
}
