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
 * Hosts the fleet while one command runs. A folder has one host at a time, so a command that waits for long yields to any
 * other. A command that wants the fleet says so by holding the lock on a waiting file.
 */
final class Hosting implements AutoCloseable {
    private static final Duration RETRY = Duration.ofMillis(20);
    private static final Duration QUIET = Duration.ofMillis(200);
    private static final int MAX_QUIET_WAITS = 10;

    private final Fleet.Builder builder;
    private final Duration patience;
    private final ProcessLock waiting;
    private Fleet fleet;

    /** Fails with {@link FleetException.Reason#IN_USE} if another host does not give way in time. */
    Hosting(Path folder, Fleet.Builder builder, Duration patience) throws IOException, InterruptedException {
        this.builder = builder;
        this.patience = patience;
        Folders.createPrivate(folder.resolveSibling(""));
        this.waiting = ProcessLock.wholeFile(folder.resolveSibling(".fleet-turnstile"));
        this.fleet = enter(builder, waiting, patience);
    }

    private static Fleet enter(Fleet.Builder builder, ProcessLock waiting, Duration patience)
            throws IOException, InterruptedException {
        try (Closeable held = waiting.acquireInterruptibly()) {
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
        try (Closeable free = waiting.tryAcquire().orElse(null)) {
            if (free != null) {
                return;
            }
        }
        fleet.close();
        fleet = enter(builder, waiting, patience);
    }

    /** Reads what the programs have printed since the last host, or as much as a moment allows. */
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
