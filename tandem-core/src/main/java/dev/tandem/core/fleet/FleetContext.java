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
 * @param agents the running agents by id, in a concurrent map
 * @param problems why each stored agent that is not running could not be loaded, by id. Its deliveries wait for a host
 *     that can load it
 */
record FleetContext(
        Watchdog watchdog,
        double contextThreshold,
        long maxLogBytes,
        Map<String, String> environment,
        Path fleetFolder,
        LongSupplier clock,
        Function<Path, Launcher> launchers,
        Map<String, CliAgent> agents,
        Map<String, String> problems) {
    /** Whether any agent works in this folder or below it, or has a worktree that was made from there. */
    boolean worksIn(Path folder) {
        return agents.values().stream()
                .map(CliAgent::status)
                .map(status -> status.worktree()
                        .map(Worktree::source)
                        .orElse(status.spec().directory()))
                .anyMatch(directory -> directory.startsWith(folder));
    }

    /** The agents that have this boss, oldest first. It takes no lock. */
    List<AgentStatus> team(String bossId) {
        return agents.values().stream()
                .map(CliAgent::status)
                .filter(status -> status.spec().bossId().filter(bossId::equals).isPresent())
                .sorted(AgentStatus.BY_AGE)
                .toList();
    }
}
