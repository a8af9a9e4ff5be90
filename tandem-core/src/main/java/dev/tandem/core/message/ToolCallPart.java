package dev.tandem.core.message;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The model's request to run a tool. */
public final class ToolCallPart implements Part {
    private final String id;
    private final String name;
    private final String arguments;

    private ToolCallPart(String id, String name, String arguments) {
        this.id = Objects.requireNonNull(id, "id");
        this.name = Objects.requireNonNull(name, "name");
        this.arguments = Objects.requireNonNull(arguments, "arguments");
    }

    public static ToolCallPart of(String id, String name, String argumentsJson) {
        return new ToolCallPart(id, name, argumentsJson);
    }

    /** What ties the call to its {@linkplain ToolResultPart#callId result}. */
    public String id() {
        return id;
    }

    /** The tool's own name, such as {@code repo.index}, whatever a provider calls it on the wire. */
    public String name() {
        return name;
    }

    /** The arguments as the model wrote them: JSON text, which may be malformed. */
    public String argumentsJson() {
        return arguments;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ToolCallPart that
                && id.equals(that.id)
                && name.equals(that.name)
                && arguments.equals(that.arguments);
    }

    @Override
    public int hashCode() {
        return Objects.hash(id, name, arguments);
    }

    @Override
    public String toString() {
        return "call %s: %s %s".formatted(id, name, arguments);
    }
}
