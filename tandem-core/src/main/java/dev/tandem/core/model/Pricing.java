package dev.tandem.core.model;

import java.math.BigDecimal;
import java.util.Optional;
import java.util.stream.DoubleStream;

/** The host's prices. Tandem has none of its own: without these, a request costs what its provider says, if it says. */
@FunctionalInterface
public interface Pricing {
    /** No prices. */
    Pricing NONE = (model, usage) -> Optional.empty();

    /** What one request cost, in US dollars. If this is empty, the provider's figure counts. */
    Optional<BigDecimal> cost(Model model, Usage usage);

    /**
     * The same prices for every model, in US dollars for a million tokens.
     *
     * @param input for the tokens of a request that were neither read from the prompt cache nor written to it
     * @throws IllegalArgumentException if a price is negative or not a number
     */
    static Pricing perMillionTokens(double input, double output, double cacheRead, double cacheWrite) {
        if (!DoubleStream.of(input, output, cacheRead, cacheWrite)
                .allMatch(price -> price >= 0 && Double.isFinite(price))) {
            throw new IllegalArgumentException("A price must be a number, and not negative");
        }
        return (model, usage) -> {
            long uncached = Math.max(0, usage.inputTokens() - usage.cacheReadTokens() - usage.cacheWriteTokens());
            return Optional.of(cost(uncached, input)
                    .add(cost(usage.outputTokens(), output))
                    .add(cost(usage.cacheReadTokens(), cacheRead))
                    .add(cost(usage.cacheWriteTokens(), cacheWrite)));
        };
    }

    private static BigDecimal cost(long tokens, double perMillion) {
        return BigDecimal.valueOf(perMillion)
                .multiply(BigDecimal.valueOf(tokens))
                .movePointLeft(6);
    }
}
