package dev.tandem.core.fleet;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A message that was sent to an agent. Its outcome is also among the agent's events, for a later host to find. */
public final class Turn {
    private final String id;
    private final CompletableFuture<AgentEvent.TurnEnded> end;

    Turn(String id, CompletableFuture<AgentEvent.TurnEnded> end) {
        this.id = id;
        this.end = end;
    }

    /** The {@link AgentEvent#turnId()} of its events. */
    public String id() {
        return id;
    }

    /**
     * Waits for the outcome, and is empty if the time runs out first. The turn goes on either way.
     *
     * @throws FleetException if the fleet is closed first
     */
    public Optional<AgentEvent.TurnEnded> await(Duration patience) throws InterruptedException {
        try {
            return Optional.of(end.get(TimeUnit.NANOSECONDS.convert(patience), TimeUnit.NANOSECONDS));
        } catch (TimeoutException e) {
            return Optional.empty();
        } catch (CancellationException | ExecutionException e) {
            throw new FleetException(FleetException.Reason.WRONG_STATE, "The fleet was closed during turn " + id);
        }
    }
}
