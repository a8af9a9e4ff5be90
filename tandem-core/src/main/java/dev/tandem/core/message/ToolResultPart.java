package dev.tandem.core.message;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What came of a {@link ToolCallPart}. */
public final class ToolResultPart implements Part {
    private final String callId;
    private final String output;
    private final boolean error;

    private ToolResultPart(String callId, String output, boolean error) {
        this.callId = Objects.requireNonNull(callId, "callId");
        this.output = Objects.requireNonNull(output, "output");
        this.error = error;
    }

    public static ToolResultPart of(String callId, String output) {
        return new ToolResultPart(callId, output, false);
    }

    /** The result of a call that failed, was refused or was interrupted. */
    public static ToolResultPart error(String callId, String message) {
        return new ToolResultPart(callId, message, true);
    }

    /** The same result with other text, such as a shortened form. */
    public ToolResultPart withOutput(String output) {
        return new ToolResultPart(callId, output, error);
    }

    public String callId() {
        return callId;
    }

    public String output() {
        return output;
    }

    public boolean isError() {
        return error;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ToolResultPart that
                && callId.equals(that.callId)
                && output.equals(that.output)
                && error == that.error;
    }

    @Override
    public int hashCode() {
        return Objects.hash(callId, output, error);
    }

    @Override
    public String toString() {
        return "%s %s: %s".formatted(error ? "error" : "result", callId, output);
    }
}
