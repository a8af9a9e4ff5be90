package dev.tandem.benchmarks.fleet;

import dev.tandem.core.fleet.AgentSpec;
import dev.tandem.core.fleet.CliAgent;
import dev.tandem.core.fleet.EventLog;
import dev.tandem.core.fleet.Fleet;
import dev.tandem.core.fleet.FleetException;
import dev.tandem.providers.CliProvider;
import dev.tandem.providers.Providers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Keeps a fleet of stand-ins at work while their processes are killed at random. */
final class RandomKills {
    static final Map<String, String> ENVIRONMENT = Map.of("PATH", "/usr/bin:/bin");

    private static final Duration PAUSE = Duration.ofMillis(200);

    private final Path folder;
    private final Fleet.Builder builder;
    private final Map<String, Tally> tallies = new HashMap<>();
    private final List<EventLog.Subscription> listeners = new ArrayList<>();
    private final Random random = new Random(1);
    private Fleet fleet;
    private volatile Delays delays = new Delays();
    private int kills;

    RandomKills(Path folder, int agents) throws IOException {
        this.folder = folder;
        this.builder = Fleet.builder(folder.resolve("state"))
                .drivers(CliProvider.drivers(Providers.discover()))
                .program("claude", FakeAgent.write(folder))
                .environment(ENVIRONMENT);
        this.fleet = builder.open();
        for (int i = 0; i < agents; i++) {
            Path work = Files.createDirectory(folder.resolve("work-" + i));
            tallies.put(fleet.spawn(AgentSpec.of("Agent " + i, "claude", work)).id(), new Tally());
        }
        listen();
    }

    private void listen() {
        tallies.forEach((id, tally) ->
                listeners.add(fleet.agent(id).events().subscribe(tally.seen(), event -> tally.take(event, delays))));
    }

    /** Returns the delays of the events that arrived meanwhile. */
    Delays rage(Duration length) throws InterruptedException {
        long end = System.nanoTime() + length.toNanos();
        List<CliAgent> agents = fleet.agents();
        delays = new Delays();
        // Sending waits for the disk, and the kills must not wait for that.
        Thread killer = new Thread(() -> {
            for (; System.nanoTime() - end < 0; LockSupport.parkNanos(PAUSE.toNanos())) {
                agents.get(random.nextInt(agents.size())).status().pid().ifPresent(this::killPartOf);
            }
        });
        killer.start();
        for (; System.nanoTime() - end < 0; Thread.sleep(PAUSE.toMillis())) {
            for (CliAgent agent : agents) {
                if (agent.status().needsRestart()) {
                    agent.restart();
                } else if (agent.status().queuedMessages() == 0) {
                    send(agent);
                }
            }
        }
        killer.join();
        Delays gathered = delays;
        delays = new Delays();
        return gathered;
    }

    private static void send(CliAgent agent) {
        try {
            agent.send("Work");
        } catch (FleetException e) {
            if (e.reason() != FleetException.Reason.WRONG_STATE) {
                throw e;
            }
        }
    }

    /** Kills the wrapper, its feeder or the program. */
    private void killPartOf(long wrapper) {
        ProcessHandle.of(wrapper)
                .filter(root -> root.parent().equals(Optional.of(ProcessHandle.current())))
                .ifPresent(root -> {
                    List<ProcessHandle> parts =
                            Stream.concat(Stream.of(root), root.children()).toList();
                    kills += parts.get(random.nextInt(parts.size())).destroyForcibly() ? 1 : 0;
                });
    }

    /** Leaves the agents without a host for a while. */
    void changeHost(Duration gap) throws InterruptedException {
        listeners.forEach(EventLog.Subscription::close);
        listeners.clear();
        fleet.close();
        Thread.sleep(gap.toMillis());
        fleet = builder.open();
        listen();
    }

    /** Stops the agents, and waits for the listeners to catch up. */
    void calm() throws InterruptedException {
        for (CliAgent agent : fleet.agents()) {
            agent.stop();
            Tally tally = Objects.requireNonNull(tallies.get(agent.id()));
            for (int waits = 0; tally.seen() < agent.events().lastSequence() && waits < 1000; waits++) {
                Thread.sleep(10);
            }
        }
        fleet.close();
    }

    int kills() {
        return kills;
    }

    long outcomes() {
        return tallies.values().stream().mapToLong(Tally::outcomes).sum();
    }

    /** The listeners' own faults, and the deltas that a stand-in noted as printed and that nobody got. */
    long lostOrDoubled() throws IOException {
        long faults = tallies.values().stream().mapToLong(Tally::faults).sum();
        try (Stream<Path> notes = Files.list(folder.resolve("printed"))) {
            for (Path note : notes.toList()) {
                int got = tallies.values().stream()
                        .mapToInt(tally -> tally.deltasFrom(note.getFileName().toString()))
                        .sum();
                faults += Math.max(0, Files.size(note) - got);
            }
        }
        return faults;
    }

    /** The processes, of whatever parent, that work in one of the agents' directories. */
    long processes() {
        return ProcessHandle.allProcesses()
                .filter(process -> {
                    try {
                        return Files.readSymbolicLink(Path.of("/proc/" + process.pid() + "/cwd"))
                                .startsWith(folder);
                    } catch (IOException goneOrForeign) {
                        return false;
                    }
                })
                .count();
    }
}
