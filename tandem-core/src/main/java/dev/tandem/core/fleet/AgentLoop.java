package dev.tandem.core.fleet;

import dev.tandem.core.fleet.FleetException.Reason;
import dev.tandem.core.fleet.internal.store.Journal;
import dev.tandem.core.fleet.internal.store.TextStore;
import dev.tandem.core.internal.files.AtomicFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Runs an agent's {@link Supervisor} on a thread, and lets other threads' commands in between its steps. No thread ever
 * holds two agents' locks: deliveries are made with neither held.
 */
final class AgentLoop {

    interface Call<T> {
        T on(Supervisor supervisor) throws IOException;
    }

    interface Action {
        void on(Supervisor supervisor) throws IOException;
    }

    static final String EVENTS = "events";

    private static final System.Logger LOG = System.getLogger(AgentLoop.class.getName());
    private static final Duration WORKING_PAUSE = Duration.ofMillis(10);
    private static final Duration IDLE_PAUSE = Duration.ofMillis(40);
    private static final Duration ERROR_PAUSE = Duration.ofSeconds(2);
    private static final Duration SLEEP = Duration.ofHours(1);

    final AgentRecord agent;
    final Journal journal;

    private final Path folder;
    private final CliDriver driver;
    private final FleetContext fleet;

    private final ReentrantLock lock = new ReentrantLock(true);
    private final Semaphore wakeUp = new Semaphore(0);
    private final Map<String, CompletableFuture<AgentEvent.TurnEnded>> awaited = new HashMap<>();
    private @Nullable Supervisor supervisor;
    private @Nullable FleetException gone;
    private boolean leaving;
    private volatile AgentStatus status;

    AgentLoop(AgentRecord agent, Path folder, CliDriver driver, FleetContext fleet) throws IOException {
        this.agent = agent;
        this.folder = folder;
        this.driver = driver;
        this.fleet = fleet;

        this.journal = new Journal(folder.resolve(EVENTS), fleet.maxLogBytes());
        this.status = stored(agent, journal);
    }

    /** The status at the last commit. */
    static AgentStatus stored(AgentRecord agent, Journal journal) throws IOException {
        Journal.Head head = journal.head();
        return new AgentStatus(agent, StoredState.fromJson(head.state()), head.lastSequence(), OptionalLong.empty());
    }

    AgentStatus status() {
        return status;
    }

    /** Finds the agent's process again. */
    void attach() {
        run("reattach the agent", attached -> {});
    }

    void start() {
        Threads.start("tandem-fleet-" + agent.id(), () -> {
            for (Optional<Duration> pause = work(); pause.isPresent(); pause = work()) {
                try {
                    if (wakeUp.tryAcquire(pause.get().toNanos(), TimeUnit.NANOSECONDS)) {
                        wakeUp.drainPermits();
                    }
                } catch (InterruptedException e) {
                    LOG.log(System.Logger.Level.DEBUG, "Only closing the fleet ends an agent's thread", e);
                }
            }
        });
    }

    /** Takes one step. Returns how long to pause before the next, or is empty if there is to be none. */
    Optional<Duration> work() {
        try {
            Duration pause = locked("supervise the agent", current -> {
                if (!leaving && current.step()) {
                    return Duration.ZERO;
                }
                return current.isAsleep() ? SLEEP : status.state() == AgentState.IDLE ? IDLE_PAUSE : WORKING_PAUSE;
            });
            return Optional.of(deliverOutbox() ? Duration.ZERO : pause);
        } catch (RuntimeException | OutOfMemoryError e) {
            lock.lock();
            try {
                if (gone != null) {
                    return Optional.empty();
                }
            } finally {
                lock.unlock();
            }
            LOG.log(System.Logger.Level.ERROR, "Agent " + agent.id() + " will be reloaded from its last commit", e);
            return Optional.of(ERROR_PAUSE);
        }
    }

    <T> T call(String purpose, Call<T> call) {
        try {
            return locked(purpose, current -> {
                if (leaving) {
                    throw deleted();
                }
                T result = call.on(current);
                current.commit();
                return result;
            });
        } finally {
            wakeUp.release();
        }
    }

    void run(String purpose, Action action) {
        call(purpose, current -> {
            action.on(current);
            return true;
        });
    }

    /** A handle on a turn that was just queued. Only for use inside a call. */
    Turn track(String turnId) {
        return new Turn(turnId, awaited.computeIfAbsent(turnId, id -> new CompletableFuture<>()));
    }

    /** A {@link FleetException} is a refusal that changed nothing. After any other fault, only the last commit counts. */
    private <T> T locked(String purpose, Call<T> call) {
        lock.lock();
        boolean sound = false;
        try {
            if (gone != null) {
                throw new FleetException(gone.reason(), "" + gone.getMessage());
            }
            if (supervisor == null) {
                AgentStateWriter writer = new AgentStateWriter(
                        agent.id(), journal, new TextStore(folder.resolve("texts")), this::turnEnded);
                supervisor = new Supervisor(agent, folder, driver, fleet, writer, latest -> status = latest);
                status = supervisor.status();
            }
            T result = call.on(supervisor);
            sound = true;
            return result;
        } catch (FleetException refusal) {
            sound = true;
            throw refusal;
        } catch (IOException e) {
            throw new FleetException(purpose, e);
        } catch (UncheckedIOException e) {
            throw new FleetException(purpose, Objects.requireNonNull(e.getCause()));
        } finally {
            if (!sound) {
                detach();
            }
            lock.unlock();
        }
    }

    private void turnEnded(AgentEvent.TurnEnded end) {
        end.turnId().map(awaited::remove).ifPresent(future -> future.complete(end));
    }

    private record Outgoing(StoredState.Delivery delivery, String text) {}

    private boolean deliverOutbox() {
        boolean sent = false;
        for (Optional<Outgoing> next = nextOutgoing(); next.isPresent(); next = nextOutgoing()) {
            sent = true;
            StoredState.Delivery delivery = next.get().delivery();
            boolean arrived = deliver(next.get());
            locked("record a delivery", current -> {
                if (current.writer.stored.outbox.contains(delivery)) {
                    current.delegations.delivered(delivery, arrived);
                    current.commit();
                }
                return true;
            });
        }
        return sent;
    }

    private Optional<Outgoing> nextOutgoing() {
        return locked("read the outbox", this::firstOutgoing);
    }

    private Optional<Outgoing> firstOutgoing(Supervisor current) throws IOException {
        for (StoredState.Delivery delivery : current.writer.stored.outbox) {
            if (!fleet.problems().containsKey(delivery.recipient())) {
                return Optional.of(new Outgoing(delivery, current.writer.texts.get(delivery.textId())));
            }
        }
        return Optional.empty();
    }

    private boolean deliver(Outgoing post) {
        Optional<AgentLoop> recipient = Optional.ofNullable(
                        fleet.agents().get(post.delivery().recipient()))
                .map(CliAgent::loop);
        try {
            recipient.ifPresent(peer -> peer.run(
                    "deliver a message", other -> other.turns.receive(agent.id(), post.delivery(), post.text())));
            return recipient.isPresent();
        } catch (FleetException e) {
            if (e.reason() == Reason.NOT_FOUND) {
                return false;
            }
            throw e;
        }
    }

    void delete() {
        locked("stop the agent", current -> {
            current.stop("The agent was deleted");
            current.commit();
            leaving = true;
            return true;
        });
        // Its boss must hear of the tasks that were just cancelled.
        deliverOutbox();
        close(deleted());
        fleet.agents().remove(agent.id());
        try {
            AtomicFiles.deleteFolder(folder);
        } catch (IOException e) {
            throw new FleetException("remove " + folder, e);
        }
        agent.worktree().filter(own -> !fleet.worksIn(own.directory())).ifPresent(Worktree::removeIfMerged);
    }

    private FleetException deleted() {
        return new FleetException(Reason.NOT_FOUND, "Agent %s was deleted".formatted(agent.id()));
    }

    /** Stops supervising the agent. Later calls fail as the given exception says. */
    void close(FleetException reason) {
        lock.lock();
        try {
            if (gone == null) {
                gone = reason;
                detach();
                awaited.values().forEach(future -> future.cancel(false));
                journal.close();
            }
        } catch (IOException e) {
            LOG.log(System.Logger.Level.WARNING, "Could not close the log of agent " + agent.id(), e);
        } finally {
            lock.unlock();
            wakeUp.release();
        }
    }

    private void detach() {
        try {
            if (supervisor != null) {
                supervisor.detach();
            }
        } catch (IOException e) {
            LOG.log(System.Logger.Level.WARNING, "Could not detach from agent " + agent.id(), e);
        } finally {
            supervisor = null;
        }
    }
}
