package dev.tandem.core.model;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tokens, as a provider counted them. */
public final class Usage {
    /** Nothing, or nothing reported. */
    public static final Usage NONE = new Usage(0, 0, 0, 0);

    private final long input;
    private final long output;
    private final long cacheRead;
    private final long cacheWrite;

    private Usage(long input, long output, long cacheRead, long cacheWrite) {
        this.input = input;
        this.output = output;
        this.cacheRead = cacheRead;
        this.cacheWrite = cacheWrite;
        if (input < 0 || output < 0 || cacheRead < 0 || cacheWrite < 0) {
            throw new IllegalArgumentException("Token counts cannot be negative: " + this);
        }
    }

    public static Usage of(long inputTokens, long outputTokens) {
        return new Usage(inputTokens, outputTokens, 0, 0);
    }

    /** The same usage, saying how much of its input was read from and written to the prompt cache. */
    public Usage withCache(long readTokens, long writeTokens) {
        return new Usage(input, output, readTokens, writeTokens);
    }

    public Usage plus(Usage other) {
        return new Usage(
                input + other.input, output + other.output, cacheRead + other.cacheRead, cacheWrite + other.cacheWrite);
    }

    /** The whole request, cached tokens included. */
    public long inputTokens() {
        return input;
    }

    /** The whole answer, reasoning included. */
    public long outputTokens() {
        return output;
    }

    public long cacheReadTokens() {
        return cacheRead;
    }

    public long cacheWriteTokens() {
        return cacheWrite;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Usage that
                && input == that.input
                && output == that.output
                && cacheRead == that.cacheRead
                && cacheWrite == that.cacheWrite;
    }

    @Override
    public int hashCode() {
        return Objects.hash(input, output, cacheRead, cacheWrite);
    }

    @Override
    public String toString() {
        return "%d in (%d from cache, %d to cache), %d out".formatted(input, cacheRead, cacheWrite, output);
    }
}
