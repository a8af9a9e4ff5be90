package dev.tandem.core.fleet;

import dev.tandem.core.fleet.internal.process.Launcher;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongSupplier;

/**
 * What a fleet's agents share.
 *
 * @param clock in nanoseconds, from any origin
 * @param launchers makes the launcher that keeps its files in a given folder
 * @param teams the agents whose boss has a given id. It takes no lock.
 */
record Wiring(
        Watchdog watchdog,
        double contextThreshold,
        long maxLogBytes,
        Map<String, String> environment,
        Path fleetFolder,
        LongSupplier clock,
        Function<Path, Launcher> launchers,
        Function<String, List<AgentStatus>> teams) {}
