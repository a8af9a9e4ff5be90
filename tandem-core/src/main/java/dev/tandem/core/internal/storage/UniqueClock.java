package dev.tandem.core.internal.storage;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The time to the microsecond, never the same twice, so that a store's records sort in the order they were made. */
public final class UniqueClock {
    private Instant last = Instant.EPOCH;

    public synchronized Instant next() {
        Instant now = Instant.now().truncatedTo(ChronoUnit.MICROS);
        last = now.isAfter(last) ? now : last.plus(1, ChronoUnit.MICROS);
        return last;
    }
}
