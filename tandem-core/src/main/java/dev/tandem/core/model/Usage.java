package dev.tandem.core.model;

import org.jspecify.annotations.Nullable;

/** Tokens, as a provider counted them. */
public final class Usage {
    /** Nothing, or nothing reported. */
    public static final Usage NONE = new Usage(0, 0, 0, 0);

    private record Counts(long input, long output, long cacheRead, long cacheWrite) {}

    private final Counts counts;

    private Usage(long input, long output, long cacheRead, long cacheWrite) {
        this.counts = new Counts(input, output, cacheRead, cacheWrite);
        if (input < 0 || output < 0 || cacheRead < 0 || cacheWrite < 0) {
            throw new IllegalArgumentException("Token counts cannot be negative: " + this);
        }
    }

    public static Usage of(long inputTokens, long outputTokens) {
        return new Usage(inputTokens, outputTokens, 0, 0);
    }

    /** The same usage, saying how much of its input was read from and written to the prompt cache. */
    public Usage withCache(long readTokens, long writeTokens) {
        return new Usage(inputTokens(), outputTokens(), readTokens, writeTokens);
    }

    public Usage plus(Usage other) {
        return of(inputTokens() + other.inputTokens(), outputTokens() + other.outputTokens())
                .withCache(cacheReadTokens() + other.cacheReadTokens(), cacheWriteTokens() + other.cacheWriteTokens());
    }

    /** The whole request, cached tokens included. */
    public long inputTokens() {
        return counts.input();
    }

    /** The whole answer, reasoning included. */
    public long outputTokens() {
        return counts.output();
    }

    public long cacheReadTokens() {
        return counts.cacheRead();
    }

    public long cacheWriteTokens() {
        return counts.cacheWrite();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Usage that && counts.equals(that.counts);
    }

    @Override
    public int hashCode() {
        return counts.hashCode();
    }

    @Override
    public String toString() {
        return "%d in (%d from cache, %d to cache), %d out"
                .formatted(inputTokens(), cacheReadTokens(), cacheWriteTokens(), outputTokens());
    }
}
