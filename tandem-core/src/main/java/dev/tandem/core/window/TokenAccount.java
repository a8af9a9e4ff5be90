package dev.tandem.core.window;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where a payload's tokens went. */
public final class TokenAccount {
    private final int system;
    private final int tools;
    private final int history;
    private final int memory;
    private final int available;

    private TokenAccount(int system, int tools, int history, int memory, int available) {
        this.system = system;
        this.tools = tools;
        this.history = history;
        this.memory = memory;
        this.available = available;
    }

    public static TokenAccount of(int system, int tools, int history, int memory, int available) {
        return new TokenAccount(system, tools, history, memory, available);
    }

    /** The system prompt, and the framing of the request as a whole. */
    public int system() {
        return system;
    }

    public int tools() {
        return tools;
    }

    /** The messages that were kept, and the omission marker. */
    public int history() {
        return history;
    }

    public int memory() {
        return memory;
    }

    public int total() {
        return system + tools + history + memory;
    }

    /** The window, less the room kept for the answer. */
    public int available() {
        return available;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TokenAccount that
                && system == that.system
                && tools == that.tools
                && history == that.history
                && memory == that.memory
                && available == that.available;
    }

    @Override
    public int hashCode() {
        return Objects.hash(system, tools, history, memory, available);
    }

    @Override
    public String toString() {
        return "%s of %s tokens: system %s, tools %s, history %s, memory %s"
                .formatted(total(), available, system, tools, history, memory);
    }
}
