package dev.tandem.core.window;

import org.jspecify.annotations.Nullable;

/** Where a payload's tokens went. */
public final class TokenAccount {
    private record Counts(int system, int tools, int history, int memory, int available) {}

    private final Counts counts;

    private TokenAccount(Counts counts) {
        this.counts = counts;
    }

    public static TokenAccount of(int system, int tools, int history, int memory, int available) {
        return new TokenAccount(new Counts(system, tools, history, memory, available));
    }

    /** The system prompt, and the framing of the request as a whole. */
    public int system() {
        return counts.system();
    }

    public int tools() {
        return counts.tools();
    }

    /** The messages that were kept, the omission marker and the recap. */
    public int history() {
        return counts.history();
    }

    public int memory() {
        return counts.memory();
    }

    public int total() {
        return system() + tools() + history() + memory();
    }

    /** The window, less the room kept for the answer. */
    public int available() {
        return counts.available();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TokenAccount that && counts.equals(that.counts);
    }

    @Override
    public int hashCode() {
        return counts.hashCode();
    }

    @Override
    public String toString() {
        return "%s of %s tokens: system %s, tools %s, history %s, memory %s"
                .formatted(total(), available(), system(), tools(), history(), memory());
    }
}
