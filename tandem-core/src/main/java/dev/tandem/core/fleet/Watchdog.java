package dev.tandem.core.fleet;

import java.time.Duration;
import java.util.List;

/** How long a fleet waits for its agents' programs. Immutable. */
public final class Watchdog {
    static final int MAX_RESTARTS = 3;

    private static final Duration LONGEST = Duration.ofDays(365);

    private final Duration silence;
    private final Duration tool;
    private final Duration exit;
    private final Duration backOff;

    private Watchdog(Duration silence, Duration tool, Duration exit, Duration backOff) {
        for (Duration limit : List.of(silence, tool, exit, backOff)) {
            if (limit.isNegative() || limit.isZero() || limit.compareTo(LONGEST) > 0) {
                throw new IllegalArgumentException("A watchdog's time must be positive and at most a year: " + limit);
            }
        }
        this.silence = silence;
        this.tool = tool;
        this.exit = exit;
        this.backOff = backOff;
    }

    public static Watchdog standard() {
        return new Watchdog(Duration.ofMinutes(10), Duration.ofHours(1), Duration.ofSeconds(30), Duration.ofSeconds(1));
    }

    /** How long a turn may make no progress while no tool runs. Retry notices are not progress. 10 minutes by default. */
    public Watchdog withSilenceLimit(Duration limit) {
        return new Watchdog(limit, tool, exit, backOff);
    }

    /** How long a turn may make no progress while a tool runs. An hour by default. */
    public Watchdog withToolLimit(Duration limit) {
        return new Watchdog(silence, limit, exit, backOff);
    }

    /** How long a program that seems to have finished may linger before it is ended. 30 seconds by default. */
    public Watchdog withExitGrace(Duration grace) {
        return new Watchdog(silence, tool, grace, backOff);
    }

    /** The wait before the first restart. It doubles for each further one. A second by default. */
    public Watchdog withBackOff(Duration first) {
        return new Watchdog(silence, tool, exit, first);
    }

    Duration stallLimit(boolean toolRuns) {
        return toolRuns && tool.compareTo(silence) > 0 ? tool : silence;
    }

    Duration exitGrace() {
        return exit;
    }

    Duration backOff(int attempt) {
        return backOff.multipliedBy(1L << Math.max(0, attempt - 1));
    }
}
