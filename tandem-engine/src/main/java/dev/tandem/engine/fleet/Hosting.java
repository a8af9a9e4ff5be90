package dev.tandem.engine.fleet;

import dev.tandem.core.fleet.Fleet;
import dev.tandem.core.fleet.FleetException;
import dev.tandem.core.internal.files.Folders;
import dev.tandem.core.internal.files.ProcessLock;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/**
 * One command's spell as the host of a fleet. A folder has one host at a time, but agents do not mind a change of host,
 * so a command that waits for long gives way whenever another knocks. Knocking is holding a lock on the turnstile file.
 */
final class Hosting implements AutoCloseable {
    private static final Duration RETRY = Duration.ofMillis(20);
    private static final Duration QUIET = Duration.ofMillis(200);
    private static final int MAX_QUIET_WAITS = 10;

    private final Fleet.Builder builder;
    private final Duration patience;
    private final ProcessLock turnstile;
    private Fleet fleet;

    /** Fails with {@link FleetException.Reason#IN_USE} if another host does not give way in time. */
    Hosting(Path folder, Fleet.Builder builder, Duration patience) throws IOException, InterruptedException {
        this.builder = builder;
        this.patience = patience;
        Folders.createPrivate(folder.resolveSibling(""));
        this.turnstile = ProcessLock.wholeFile(folder.resolveSibling(".fleet-turnstile"));
        this.fleet = enter(builder, turnstile, patience);
    }

    private static Fleet enter(Fleet.Builder builder, ProcessLock turnstile, Duration patience)
            throws IOException, InterruptedException {
        try (Closeable knocking = turnstile.acquireInterruptibly()) {
            long start = System.nanoTime();
            while (true) {
                try {
                    return builder.open();
                } catch (FleetException e) {
                    if (e.reason() != FleetException.Reason.IN_USE || System.nanoTime() - start > patience.toNanos()) {
                        throw e;
                    }
                    Thread.sleep(RETRY.toMillis());
                }
            }
        }
    }

    /** The fleet, until the next {@link #giveWay}. */
    Fleet fleet() {
        return fleet;
    }

    void giveWay() throws IOException, InterruptedException {
        try (Closeable nobodyKnocks = turnstile.tryAcquire().orElse(null)) {
            if (nobodyKnocks != null) {
                return;
            }
        }
        fleet.close();
        fleet = enter(builder, turnstile, patience);
    }

    /** Takes in what the programs have printed since the last host, or as much as a moment allows. */
    void catchUp() throws InterruptedException {
        long seen = -1;
        for (int i = 0; i < MAX_QUIET_WAITS && seen != eventCount() && isBusy(); i++) {
            seen = eventCount();
            Thread.sleep(QUIET.toMillis());
        }
    }

    private long eventCount() {
        return fleet.agents().stream()
                .mapToLong(agent -> agent.events().lastSequence())
                .sum();
    }

    private boolean isBusy() {
        return fleet.agents().stream().anyMatch(agent -> !agent.status().isSettled());
    }

    @Override
    public void close() {
        fleet.close();
    }
}
