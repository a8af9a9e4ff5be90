package dev.tandem.core.fleet;

import dev.tandem.core.fleet.FleetException.Reason;
import dev.tandem.core.fleet.internal.store.Journal;
import dev.tandem.core.fleet.internal.store.Texts;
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
 * holds two agents' locks: letters are carried with neither held.
 */
final class AgentLoop {
    /** The other agents. */
    interface Peers {
        Optional<AgentLoop> find(String id);

        /** Whether the agent is stored, but this host could not take it up. Its letters wait for one that can. */
        boolean isLeftAlone(String id);

        void remove(String id);
    }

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
    private static final Duration TROUBLE_PAUSE = Duration.ofSeconds(2);
    private static final Duration SLEEP = Duration.ofHours(1);

    final AgentRecord agent;
    final Journal journal;

    private final Path folder;
    private final CliDriver driver;
    private final Wiring wiring;
    private final Peers peers;
    private final ReentrantLock lock = new ReentrantLock(true);
    private final Semaphore bell = new Semaphore(0);
    private final Map<String, CompletableFuture<AgentEvent.TurnEnded>> awaited = new HashMap<>();
    private @Nullable Supervisor supervisor;
    private @Nullable FleetException gone;
    private boolean leaving;
    private volatile AgentStatus status;

    AgentLoop(AgentRecord agent, Path folder, CliDriver driver, Wiring wiring, Peers peers) throws IOException {
        this.agent = agent;
        this.folder = folder;
        this.driver = driver;
        this.wiring = wiring;
        this.peers = peers;
        this.journal = new Journal(folder.resolve(EVENTS), wiring.maxLogBytes());
        this.status = stored(agent, journal);
    }

    /** The status at the last commit. */
    static AgentStatus stored(AgentRecord agent, Journal journal) throws IOException {
        Journal.Head head = journal.head();
        return new AgentStatus(agent, Ledger.fromJson(head.state()), head.lastSequence(), OptionalLong.empty());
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
                    if (bell.tryAcquire(pause.get().toNanos(), TimeUnit.NANOSECONDS)) {
                        bell.drainPermits();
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
            return Optional.of(carryLetters() ? Duration.ZERO : pause);
        } catch (RuntimeException | OutOfMemoryError e) {
            lock.lock();
            try {
                if (gone != null) {
                    return Optional.empty();
                }
            } finally {
                lock.unlock();
            }
            LOG.log(System.Logger.Level.ERROR, "Agent " + agent.id() + " will be taken up from its last commit", e);
            return Optional.of(TROUBLE_PAUSE);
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
            bell.release();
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
                AgentStateWriter books =
                        new AgentStateWriter(agent.id(), journal, new Texts(folder.resolve("texts")), this::turnEnded);
                supervisor = new Supervisor(agent, folder, driver, wiring, books, latest -> status = latest);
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

    private record Post(Ledger.Letter letter, String text) {}

    private boolean carryLetters() {
        boolean carried = false;
        for (Optional<Post> next = nextPost(); next.isPresent(); next = nextPost()) {
            carried = true;
            Ledger.Letter letter = next.get().letter();
            boolean arrived = deliver(next.get());
            locked("record a delivery", current -> {
                if (current.books.ledger.outbox.contains(letter)) {
                    current.delegations.posted(letter, arrived);
                    current.commit();
                }
                return true;
            });
        }
        return carried;
    }

    private Optional<Post> nextPost() {
        return locked("read a letter", this::firstLetter);
    }

    private Optional<Post> firstLetter(Supervisor current) throws IOException {
        for (Ledger.Letter letter : current.books.ledger.outbox) {
            if (!peers.isLeftAlone(letter.recipient())) {
                return Optional.of(new Post(letter, current.books.texts.get(letter.textId())));
            }
        }
        return Optional.empty();
    }

    private boolean deliver(Post post) {
        Optional<AgentLoop> recipient = peers.find(post.letter().recipient());
        try {
            recipient.ifPresent(peer ->
                    peer.run("deliver a letter", other -> other.turns.receive(agent.id(), post.letter(), post.text())));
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
        carryLetters();
        close(deleted());
        peers.remove(agent.id());
        try {
            AtomicFiles.deleteFolder(folder);
        } catch (IOException e) {
            throw new FleetException("remove " + folder, e);
        }
    }

    private FleetException deleted() {
        return new FleetException(Reason.NOT_FOUND, "Agent %s was deleted".formatted(agent.id()));
    }

    /** Lets go of the agent. Later calls fail as the given exception says. */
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
            bell.release();
        }
    }

    private void detach() {
        try {
            if (supervisor != null) {
                supervisor.detach();
            }
        } catch (IOException e) {
            LOG.log(System.Logger.Level.WARNING, "Could not let go of agent " + agent.id(), e);
        } finally {
            supervisor = null;
        }
    }
}
