package dev.tandem.core.model;

import java.math.BigDecimal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tokens, as a provider counted them, and their cost if it is known. */
public final class Usage {
    /** Nothing, or nothing reported. */
    public static final Usage NONE = of(0, 0);

    private record Counts(long input, long output, long cacheRead, long cacheWrite, Optional<BigDecimal> cost) {}

    private final Counts counts;

    private Usage(long input, long output, long cacheRead, long cacheWrite, Optional<BigDecimal> cost) {
        this.counts = new Counts(input, output, cacheRead, cacheWrite, cost);
        if (input < 0 || output < 0 || cacheRead < 0 || cacheWrite < 0) {
            throw new IllegalArgumentException("Token counts cannot be negative: " + this);
        }
    }

    public static Usage of(long inputTokens, long outputTokens) {
        return new Usage(inputTokens, outputTokens, 0, 0, Optional.empty());
    }

    /** The same usage, saying how much of its input was read from and written to the prompt cache. */
    public Usage withCache(long readTokens, long writeTokens) {
        return new Usage(inputTokens(), outputTokens(), readTokens, writeTokens, cost());
    }

    /**
     * The same usage, at this cost in US dollars.
     *
     * @throws IllegalArgumentException if it is negative
     */
    public Usage withCost(BigDecimal dollars) {
        if (dollars.signum() < 0) {
            throw new IllegalArgumentException("A cost cannot be negative: " + dollars);
        }
        BigDecimal shortest = dollars.stripTrailingZeros();
        return new Usage(
                inputTokens(),
                outputTokens(),
                cacheReadTokens(),
                cacheWriteTokens(),
                Optional.of(shortest.setScale(Math.max(0, shortest.scale()))));
    }

    /** The sum. Its cost is unknown if that of either part is, unless that part is {@link #NONE}. */
    public Usage plus(Usage other) {
        if (equals(NONE) || other.equals(NONE)) {
            return equals(NONE) ? other : this;
        }
        Usage sum = of(inputTokens() + other.inputTokens(), outputTokens() + other.outputTokens())
                .withCache(cacheReadTokens() + other.cacheReadTokens(), cacheWriteTokens() + other.cacheWriteTokens());
        return cost().flatMap(own -> other.cost().map(own::add))
                .map(sum::withCost)
                .orElse(sum);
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

    /** In US dollars, from the host's {@link Pricing} or from the provider. Empty if neither gave one. */
    public Optional<BigDecimal> cost() {
        return counts.cost();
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
                        .formatted(inputTokens(), cacheReadTokens(), cacheWriteTokens(), outputTokens())
                + cost().map(dollars -> ", $" + dollars.toPlainString()).orElse("");
    }
}
