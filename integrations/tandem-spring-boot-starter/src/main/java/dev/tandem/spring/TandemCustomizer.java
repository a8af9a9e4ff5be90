package dev.tandem.spring;

import dev.tandem.core.run.Tandem;

/** A bean that adjusts the {@link Tandem} before it is built, for what no property sets. */
@FunctionalInterface
public interface TandemCustomizer {
    void customize(Tandem.Builder builder);
}
