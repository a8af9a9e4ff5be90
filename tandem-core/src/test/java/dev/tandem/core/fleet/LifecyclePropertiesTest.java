package dev.tandem.core.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.internal.files.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeProperty;
import net.jqwik.api.state.Action;
import net.jqwik.api.state.ActionChain;
import net.jqwik.api.state.Transformer;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

/** Whatever the host, the programs and the machine do, in whatever order, an agent's events keep their grammar. */
class LifecyclePropertiesTest {
    private static final Set<String> LEGAL =
            Set.of("SPAWNING>IDLE", "IDLE>WORKING", "WORKING>IDLE", "WORKING>ERROR", "ERROR>IDLE");

    private final List<World> worlds = new ArrayList<>();

    enum Move {
        SEND,
        STEP,
        SETTLE,
        SPEAK,
        FINISH,
        DELEGATE,
        FAIL,
        OWN_TURN,
        ASK,
        LOSE_SESSION,
        MISCONFIGURE,
        CRASH,
        WAIT,
        STALL,
        INTERRUPT,
        STOP,
        RESTART,
        RESTART_HOST,
        REBOOT,
        CUT_OFF_SUPERVISOR
    }

    /** The simulated faults are logged as errors. */
    private static final Logger LOOP_LOG = Logger.getLogger(AgentLoop.class.getName());

    @BeforeProperty
    void hush() {
        LOOP_LOG.setLevel(Level.OFF);
    }

    @AfterProperty
    void unhush() {
        LOOP_LOG.setLevel(null);
    }

    @StatisticsReport(onFailureOnly = true)
    @Property(tries = 60, seed = "20261225")
    void onlyLegalTransitionsOccurAndEachMessageGetsOneOutcome(@ForAll("histories") ActionChain<World> history) {
        World world = history.withInvariant(
                        "one process at most",
                        each -> each.ids.forEach(
                                id -> assertThat(each.sim.alive(id).size()).isLessThanOrEqualTo(1)))
                .run();
        world.windDown();

        for (String id : world.ids) {
            checkGrammar(world, id);
        }
        List<AgentEvent.Delegated> tasks = world.sim.events(world.ids.get(0), AgentEvent.Delegated.class);
        assertThat(world.queued(1, TurnOrigin.TASK)).isEqualTo(tasks.size());
        assertThat(world.queued(0, TurnOrigin.REPORT)).isEqualTo(tasks.size());

        Statistics.label("delegated").collect(!tasks.isEmpty());
        Statistics.label("delegated").coverage(seen -> seen.check(true).count(count -> count > 5));
        Statistics.label("outcome")
                .coverage(seen -> Stream.of(
                                TurnOutcome.COMPLETED,
                                TurnOutcome.FAILED,
                                TurnOutcome.INTERRUPTED,
                                TurnOutcome.CANCELLED)
                        .forEach(outcome -> seen.check(outcome).count(count -> count > 5)));
    }

    private static void checkGrammar(World world, String id) {
        AgentState state = AgentState.SPAWNING;
        long sequence = 0;
        String open = null;
        List<String> known = new ArrayList<>();
        List<String> ended = new ArrayList<>();
        for (AgentEvent event : world.sim.events(id, AgentEvent.class)) {
            assertThat(event.sequence()).isEqualTo(++sequence);
            String turn = event.turnId().orElse(null);
            if (event instanceof AgentEvent.StateChanged change) {
                assertThat(state + ">" + change.state()).isIn(LEGAL);
                state = change.state();
            } else if (event instanceof AgentEvent.Queued) {
                known.add(turn);
            } else if (event instanceof AgentEvent.TurnStarted start) {
                assertThat(open).isNull();
                assertThat(ended).doesNotContain(turn);
                open = turn;
                if (start.origin() == TurnOrigin.PROGRAM) {
                    known.add(turn);
                }
            } else if (event instanceof AgentEvent.TurnEnded end) {
                assertThat(end.outcome() == TurnOutcome.CANCELLED).isEqualTo(!turn.equals(open));
                open = turn.equals(open) ? null : open;
                ended.add(turn);
                Statistics.label("outcome").collect(end.outcome());
            }
        }
        assertThat(ended).doesNotHaveDuplicates().containsExactlyInAnyOrderElementsOf(known);
        assertThat(ended).containsAll(world.sent.getOrDefault(id, List.of()));
        assertThat(world.sim.agent(id).status().state()).isEqualTo(state).isEqualTo(AgentState.IDLE);
        assertThat(world.sim.alive(id)).isEmpty();
        assertThat(world.sim.events(id, AgentEvent.TextDelta.class))
                .as("what the programs printed")
                .extracting(AgentEvent.TextDelta::text)
                .isEqualTo(world.spoken.getOrDefault(id, List.of()));
    }

    @Provide
    Arbitrary<ActionChain<World>> histories() {
        List<Move> moves = new ArrayList<>(List.of(Move.values()));
        for (int i = 0; i < 3; i++) {
            moves.addAll(List.of(Move.SEND, Move.SETTLE, Move.SETTLE, Move.FINISH, Move.DELEGATE, Move.SPEAK));
        }
        Action.Independent<World> any =
                () -> Combinators.combine(Arbitraries.of(moves), Arbitraries.of(0, 1), Arbitraries.of(0, 1, 2, 3))
                        .as((move, who, n) ->
                                Transformer.mutate(move + " " + who + " " + n, world -> world.make(move, who, n)));
        return ActionChain.startWith(this::newWorld).withAction(any).withMaxTransformations(80);
    }

    private World newWorld() {
        try {
            worlds.add(new World(Files.createTempDirectory("fleet")));
            return worlds.get(worlds.size() - 1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @AfterTry
    void cleanUp() throws IOException {
        for (World world : worlds) {
            world.sim.close();
            Folders.deleteTree(world.scratch);
        }
        worlds.clear();
    }

    /** A boss whose program serves many turns, and a worker whose program does one. */
    static final class World {
        final Path scratch;
        final Simulation sim;
        final List<String> ids;
        final Map<String, List<String>> sent = new HashMap<>();
        final Map<String, List<String>> spoken = new HashMap<>();

        World(Path scratch) throws IOException {
            this.scratch = scratch;
            sim = new Simulation(scratch);
            String boss = sim.spawn(sim.spec("chat"));
            ids = List.of(boss, sim.spawn(sim.spec("once").withBoss(boss)));
            // Files play no part here, and listing them would run git twice in each turn.
            Files.delete(sim.work);
        }

        void make(Move move, int who, int n) {
            String id = ids.get(who);
            try {
                switch (move) {
                    case SEND ->
                        sent.computeIfAbsent(id, unused -> new ArrayList<>())
                                .add(sim.agent(id).send("Work").id());
                    case STEP -> sim.step(id);
                    case SETTLE -> sim.settle();
                    case SPEAK ->
                        sim.alive(id).forEach(program -> {
                            List<String> words = spoken.computeIfAbsent(id, unused -> new ArrayList<>());
                            words.add("word" + words.size());
                            program.print("session s" + n, "tool t" + n, "delta " + words.get(words.size() - 1));
                        });
                    case FINISH -> end(id, "text Finished", "done");
                    case DELEGATE ->
                        end(
                                ids.get(0),
                                "text ```delegation|{\"agent\":\"" + ids.get(1) + "\",\"task\":\"Do\"}|```",
                                "done");
                    case FAIL -> end(id, "failed overloaded");
                    case OWN_TURN ->
                        sim.alive(id).forEach(program -> program.print("begin", n < 2 ? "own" : "text Mine"));
                    case ASK -> sim.alive(id).forEach(program -> program.print("ask a" + n));
                    case LOSE_SESSION -> die(id, "lost");
                    case MISCONFIGURE -> die(id, "config wrong key");
                    case CRASH -> sim.alive(id).forEach(program -> program.die(OptionalInt.of(n == 0 ? 1 : 137)));
                    case WAIT -> sim.pass(Duration.ofSeconds(10));
                    case STALL -> sim.pass(Duration.ofHours(2));
                    case INTERRUPT -> sim.agent(id).interrupt();
                    case STOP -> sim.agent(id).stop();
                    case RESTART -> sim.agent(id).restart();
                    case RESTART_HOST -> sim.restartHost();
                    case REBOOT -> sim.reboot();
                    case CUT_OFF_SUPERVISOR -> sim.callsUntilFault = n;
                }
            } catch (FleetException refused) {
                assertThat(refused.getMessage()).containsAnyOf("A simulated fault", "needs a restart");
            }
        }

        private void end(String id, String... lines) {
            for (Simulation.Program program : sim.alive(id)) {
                program.print(lines);
                if (program.command.wholeInput().isPresent()) {
                    program.die(OptionalInt.of(0));
                }
            }
        }

        private void die(String id, String lastLine) {
            for (Simulation.Program program : sim.alive(id)) {
                program.print(lastLine);
                program.die(OptionalInt.of(1));
            }
        }

        /** Stops the boss, then the worker, then the boss again for the reports that this sent it. */
        void windDown() {
            sim.callsUntilFault = -1;
            for (String id : List.of(ids.get(0), ids.get(1), ids.get(0))) {
                sim.settle();
                sim.agent(id).stop();
            }
        }

        long queued(int who, TurnOrigin origin) {
            return sim.events(ids.get(who), AgentEvent.Queued.class).stream()
                    .filter(event -> event.origin() == origin)
                    .count();
        }
    }
}
