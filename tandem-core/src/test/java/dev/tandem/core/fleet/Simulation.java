package dev.tandem.core.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.fleet.internal.process.Child;
import dev.tandem.core.fleet.internal.process.Command;
import dev.tandem.core.fleet.internal.process.Launcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TreeMap;

/** A fleet on real files whose processes and clock are pretended, and which moves only when it is stepped. */
final class Simulation implements AutoCloseable {
    /** It exists on every system, and is never started. */
    static final Path ANY_PROGRAM =
            Path.of(ProcessHandle.current().info().command().orElseThrow());

    final Path work;
    Fleet fleet;

    /** After this many more calls on a process, one fails: the supervisor is cut off there, as if its host had died. */
    int callsUntilFault = -1;

    private final Path folder;
    private final Map<String, Program> programs = new LinkedHashMap<>();
    private long now;

    Simulation(Path scratch) throws IOException {
        this.folder = scratch.resolve("fleet");
        this.work = Files.createDirectories(scratch.resolve("work")).toRealPath();
        open();
    }

    private void open() {
        fleet = Fleet.builder(folder)
                .driver(LineDriver.CHAT)
                .driver(LineDriver.ONCE)
                .program("chat", ANY_PROGRAM)
                .program("once", ANY_PROGRAM)
                .simulate(
                        root -> new Programs(
                                root.resolveSibling("").getFileName().toString()),
                        () -> now)
                .open();
    }

    void restartHost() {
        fleet.close();
        callsUntilFault = -1;
        open();
    }

    void reboot() {
        programs.values().forEach(program -> program.die(OptionalInt.empty()));
        restartHost();
    }

    AgentSpec spec(String provider) {
        return AgentSpec.of("Ada", provider, work);
    }

    String spawn(AgentSpec spec) {
        return fleet.spawn(spec).id();
    }

    CliAgent agent(String id) {
        return fleet.agent(id);
    }

    Turn send(String id, String text) {
        Turn turn = agent(id).send(text);
        settle();
        return turn;
    }

    /** Has the agent's program print lines, and lets the fleet take them in. */
    void say(String id, String... lines) {
        program(id).print(lines);
        settle();
    }

    void exit(String id, int code) {
        program(id).die(OptionalInt.of(code));
        settle();
    }

    void pass(Duration time) {
        now += time.toNanos();
        settle();
    }

    void step(String id) {
        now += Duration.ofMillis(30).toNanos();
        agent(id).loop().work();
    }

    /** Steps every agent until none has anything to do. */
    void settle() {
        now += Duration.ofMillis(30).toNanos();
        for (boolean busy = true; busy; ) {
            busy = false;
            for (CliAgent agent : fleet.agents()) {
                busy |= agent.loop().work().orElseThrow().isZero();
            }
        }
    }

    List<Program> programs(String id) {
        return programs.values().stream()
                .filter(program -> program.agent.equals(id))
                .toList();
    }

    List<Program> alive(String id) {
        return programs(id).stream().filter(program -> program.exit == null).toList();
    }

    Program program(String id) {
        assertThat(alive(id)).hasSize(1);
        return alive(id).get(0);
    }

    /** Everything that the agent's programs have been given, in order. */
    List<String> heard(String id) {
        return programs(id).stream()
                .flatMap(program -> program.heard.values().stream())
                .map(String::strip)
                .toList();
    }

    <E extends AgentEvent> List<E> events(String id, Class<E> type) {
        return agent(id).events().stream(0)
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    List<TurnOutcome> outcomes(String id) {
        return events(id, AgentEvent.TurnEnded.class).stream()
                .map(AgentEvent.TurnEnded::outcome)
                .toList();
    }

    @Override
    public void close() {
        fleet.close();
    }

    private void mayFail() throws IOException {
        if (callsUntilFault >= 0 && callsUntilFault-- == 0) {
            throw new IOException("A simulated fault");
        }
    }

    private final class Programs implements Launcher {
        private final String agent;

        Programs(String agent) {
            this.agent = agent;
        }

        @Override
        public Child prepare(Command command) {
            Program program = new Program(agent, command, "p" + programs.size());
            programs.put(program.name, program);
            return program;
        }

        @Override
        public Child reattach(String name, long offset, int inputs) throws IOException {
            Program program = programs.get(name);
            program.offset = (int) offset;
            for (int number = 1; number <= inputs; number++) {
                program.deliver(number);
            }
            return program;
        }

        @Override
        public void sweep(Optional<String> keep) {
            alive(agent).stream()
                    .filter(program -> !keep.equals(Optional.of(program.name)))
                    .forEach(program -> program.die(OptionalInt.empty()));
        }
    }

    /** A pretended process. Its offsets count lines. */
    final class Program implements Child {
        final Command command;
        final List<String> lines = new ArrayList<>();
        long extraBytes;

        private final String agent;
        private final String name;
        private final Map<Integer, String> staged = new HashMap<>();
        private final Map<Integer, String> heard = new TreeMap<>();
        private boolean begun;
        private Exit exit;
        private int offset;

        private Program(String agent, Command command, String name) {
            this.agent = agent;
            this.command = command;
            this.name = name;
        }

        void print(String... more) {
            lines.addAll(List.of(more));
        }

        void die(OptionalInt code) {
            exit = exit == null ? new Exit(code) : exit;
        }

        List<String> arguments() {
            return command.line().subList(1, command.line().size());
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public OptionalLong pid() {
            return OptionalLong.empty();
        }

        @Override
        public void begin() throws IOException {
            mayFail();
            begun = true;
            command.wholeInput().ifPresent(input -> heard.put(0, input));
        }

        @Override
        public void stage(int number, String input) throws IOException {
            staged.put(number, input);
            mayFail();
        }

        @Override
        public void deliver(int number) throws IOException {
            mayFail();
            if (exit == null) {
                heard.putIfAbsent(number, staged.get(number));
            }
        }

        @Override
        public Optional<Line> nextLine() throws IOException {
            mayFail();
            return offset < lines.size()
                    ? Optional.of(new Line(Optional.of(lines.get(offset++)), 1))
                    : Optional.empty();
        }

        @Override
        public long offset() {
            return offset;
        }

        @Override
        public long outputBytes() {
            return lines.size() + extraBytes;
        }

        @Override
        public String endOfStderr() {
            return "stderr of " + name;
        }

        @Override
        public Optional<Exit> poll() {
            return Optional.ofNullable(exit);
        }

        @Override
        public void end() throws IOException {
            die(OptionalInt.empty());
            mayFail();
        }

        @Override
        public void discard() throws IOException {
            mayFail();
        }

        @Override
        public void detach() {
            if (!begun) {
                die(OptionalInt.empty());
            }
        }
    }
}
