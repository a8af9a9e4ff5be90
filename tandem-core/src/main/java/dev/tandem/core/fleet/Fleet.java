package dev.tandem.core.fleet;

import static dev.tandem.core.internal.files.AtomicFiles.Option.DURABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.agent.AgentClass;
import dev.tandem.core.agent.AgentClasses;
import dev.tandem.core.agent.AgentException;
import dev.tandem.core.fleet.FleetException.Reason;
import dev.tandem.core.fleet.internal.process.FolderLauncher;
import dev.tandem.core.fleet.internal.process.Launcher;
import dev.tandem.core.fleet.internal.process.ProcessTable;
import dev.tandem.core.fleet.internal.store.Journal;
import dev.tandem.core.fleet.internal.store.Json;
import dev.tandem.core.fleet.internal.store.RandomNames;
import dev.tandem.core.internal.files.AtomicFiles;
import dev.tandem.core.internal.files.Folders;
import dev.tandem.core.internal.files.ProcessLock;
import dev.tandem.core.internal.files.Programs;
import dev.tandem.core.internal.files.StateFolders;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs coding CLIs as agents, restarts them, and stores their records in one folder. Safe for many threads.
 *
 * <pre>{@code
 * try (Fleet fleet = Fleet.builder(folder)
 *         .drivers(CliProvider.drivers(Providers.discover()))
 *         .environment(System.getenv())
 *         .program("claude", Path.of("/opt/claude/bin/claude"))
 *         .open()) {
 *     CliAgent agent = fleet.spawn(AgentSpec.of("Ada", "claude", project));
 *     agent.send("Why does the build fail?").await(Duration.ofMinutes(10));
 * }
 * }</pre>
 *
 * <p>Closing a fleet does not stop its agents. Their programs work on, and the next host to open the folder resumes
 * supervising them. An open fleet has one thread for each agent.
 */
public final class Fleet implements AutoCloseable {
    static final String AGENTS = "agents";

    private static final String WORKTREES = "worktrees";
    private static final int ID_LENGTH = 6;
    private static final String CLASSLESS_ICON = "🤖";
    private static final String CLASSLESS_COLOR = "#6b7280";

    private final Path folder;
    private final Closeable lock;
    private final FleetContext context;
    private final Function<String, CliDriver> drivers;
    private final Map<String, Path> programs;
    private final String searchPath;
    private final AgentClasses classes;
    private final boolean threads;
    private final Snapshots snapshots;
    private final Map<String, CliAgent> agents = new ConcurrentHashMap<>();
    /** By the agent's id. Filled before any agent's thread starts. */
    private final Map<String, String> problems = new TreeMap<>();

    private boolean closed;

    private Fleet(Builder builder, Path folder, Closeable lock) {
        this.folder = folder;
        this.lock = lock;
        Map<String, CliDriver> given = Map.copyOf(builder.drivers);
        Function<String, CliDriver> lookUp = builder.lookUp;
        this.drivers = id -> Optional.ofNullable(given.get(id)).orElseGet(() -> lookUp.apply(id));
        this.programs = Map.copyOf(builder.programs);
        this.searchPath = builder.searchPath;
        this.classes = builder.classes;
        this.threads = builder.launchers == null;
        this.snapshots = new Snapshots(folder.resolve("snapshots"));
        ProcessTable table = new ProcessTable();
        boolean outliveHost = builder.outliveHost;
        this.context = new FleetContext(
                builder.watchdog,
                builder.contextThreshold,
                builder.maxLogBytes,
                builder.environment,
                folder,
                builder.clock,
                builder.launchers != null ? builder.launchers : root -> new FolderLauncher(root, table, outliveHost),
                agents,
                problems);
    }

    /** A fleet whose records are in the given folder. It is created for its owner alone if it is missing. */
    public static Builder builder(Path folder) {
        return new Builder(folder);
    }

    private void load() throws IOException {
        snapshots.prepare();
        AtomicFiles.removeAbandonedDrafts(folder.resolve(AGENTS));
        for (Path home : Folders.list(folder.resolve(AGENTS))) {
            try {
                AtomicFiles.removeAbandonedDrafts(home);
                Folders.list(home).stream().filter(Files::isDirectory).forEach(AtomicFiles::removeAbandonedDrafts);
                AgentRecord record = AgentRecord.read(home);
                attach(record, home, driver(record.spec().provider()));
            } catch (IOException | RuntimeException e) {
                problems.put(
                        home.getFileName().toString(),
                        "Agent %s was left as it is: %s".formatted(home.getFileName(), e.getMessage()));
            }
        }
        // Only now, or a delivery could be sent to an agent that is not yet known.
        agents.values().forEach(this::start);
    }

    private CliAgent attach(AgentRecord record, Path home, CliDriver driver) throws IOException {
        AgentLoop loop = new AgentLoop(record, home, driver, context);
        try {
            loop.attach();
        } catch (RuntimeException e) {
            loop.close(closedException());
            throw e;
        }
        CliAgent agent = new CliAgent(loop, snapshots);
        agents.put(record.id(), agent);
        return agent;
    }

    private void start(CliAgent agent) {
        if (threads) {
            agent.loop().start();
        }
    }

    /**
     * Makes an agent. It can be sent messages at once, and its program starts with the first.
     *
     * @throws FleetException if the directory, the provider, its program or the boss is missing, or if git cannot make its worktree
     * @throws IllegalArgumentException if there is no such class
     */
    public synchronized CliAgent spawn(AgentSpec spec) {
        if (closed) {
            throw closedException();
        }
        CliDriver driver = driver(spec.provider());
        Path program = program(spec.provider(), driver.program());
        if (!Files.isDirectory(spec.directory())) {
            String fault = Files.exists(spec.directory()) ? "is not a directory" : "does not exist";
            throw new FleetException(
                    Reason.CANNOT_START, "The working directory %s %s".formatted(spec.directory(), fault));
        }
        spec.bossId().ifPresent(this::agent);
        Optional<AgentClass> template = spec.className().map(this::agentClass);
        String id = Stream.generate(() -> RandomNames.next(ID_LENGTH))
                .filter(candidate -> !Files.exists(folder.resolve(AGENTS).resolve(candidate)))
                .findFirst()
                .orElseThrow();
        Path home = folder.resolve(AGENTS).resolve(id);
        AgentSpec filled = template.map(spec::filledFrom).orElse(spec);
        Optional<Worktree> worktree = worktree(spec, id);
        try {
            Path directory = worktree.isPresent() ? worktree.get().workingDirectory() : spec.directory();
            AgentRecord record = new AgentRecord(
                    id,
                    filled.in(directory.toRealPath()),
                    program,
                    template.map(AgentClass::icon).orElse(CLASSLESS_ICON),
                    template.map(AgentClass::color).orElse(CLASSLESS_COLOR),
                    Instant.now(),
                    worktree);
            AtomicFiles.createFolder(home, draft -> create(record, draft));
            CliAgent agent = attach(record, home, driver);
            start(agent);
            return agent;
        } catch (IOException e) {
            if (Files.notExists(home)) {
                worktree.ifPresent(Worktree::removeIfMerged);
            }
            throw new FleetException("store the agent", e);
        }
    }

    private Optional<Worktree> worktree(AgentSpec spec, String id) {
        // A program finds its sessions by their directory, so one that is resumed must stay in its own.
        boolean wanted = spec.worktree()
                .orElse(spec.bossId().isPresent() && spec.sessionId().isEmpty());
        try {
            if (wanted && Worktree.canStartFrom(spec.directory())) {
                return Optional.of(Worktree.create(spec.directory().toRealPath(), folder.resolve(WORKTREES), id));
            } else if (spec.worktree().orElse(false)) {
                throw new IOException("git has no commit that holds it");
            }
            return Optional.empty();
        } catch (IOException e) {
            throw new FleetException(
                    Reason.CANNOT_START,
                    "Cannot make a worktree of %s: %s".formatted(spec.directory(), e.getMessage()));
        }
    }

    private void create(AgentRecord record, Path home) throws IOException {
        AgentSpec spec = record.spec();
        record.write(home);
        AtomicFiles.replace(
                home.resolve(Supervisor.INSTRUCTIONS), spec.instructions().getBytes(UTF_8), DURABLE);
        StoredState stored = new StoredState();
        stored.context = stored.context.withWindow(spec.contextWindow());
        stored.session = spec.sessionId().orElse(null);
        stored.sessionProven = stored.session != null;
        try (Journal journal = new Journal(home.resolve(AgentLoop.EVENTS), context.maxLogBytes())) {
            journal.commit(List.of(), 0, Json.tree(stored), () -> {});
        }
    }

    private AgentClass agentClass(String name) {
        try {
            return classes.get(name);
        } catch (AgentException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    private CliDriver driver(String provider) {
        try {
            return drivers.apply(provider);
        } catch (RuntimeException e) {
            FleetException missing = new FleetException(Reason.CANNOT_START, "" + e.getMessage());
            missing.initCause(e);
            throw missing;
        }
    }

    private Path program(String provider, String name) {
        Path given = programs.get(provider);
        if (given != null) {
            if (!Programs.isProgram(given)) {
                String fault = Files.exists(given) ? "is not an executable file" : "does not exist";
                throw new FleetException(Reason.CANNOT_START, "The program %s %s".formatted(given, fault));
            }
            return given;
        }
        return Programs.on(searchPath)
                .find(name)
                .orElseThrow(() -> new FleetException(
                        Reason.CANNOT_START,
                        searchPath.isEmpty()
                                ? "The fleet was not told where the program '%s' is".formatted(name)
                                : "The program '%s' is in none of %s".formatted(name, searchPath)));
    }

    /** The agents, oldest first. */
    public List<CliAgent> agents() {
        return agents.values().stream()
                .sorted(Comparator.comparing(CliAgent::status, AgentStatus.BY_AGE))
                .toList();
    }

    /**
     * The agent with this id.
     *
     * @throws FleetException if there is none
     */
    public CliAgent agent(String id) {
        CliAgent agent = agents.get(id);
        if (agent == null) {
            throw noAgent(id);
        }
        return agent;
    }

    /** The folders of the agents or snapshots. */
    static List<Path> list(Path parent) {
        try {
            return Folders.list(parent);
        } catch (IOException e) {
            throw new FleetException("list " + parent, e);
        }
    }

    /** Compares the id with the folders' names, so that it is never read as a path. */
    static Optional<Path> find(Path parent, String id) {
        return list(parent).stream()
                .filter(home -> home.getFileName().toString().equals(id))
                .findFirst();
    }

    static FleetException noAgent(String id) {
        return new FleetException(Reason.NOT_FOUND, "No agent has the id '%s'".formatted(id));
    }

    public AgentClasses classes() {
        return classes;
    }

    public Snapshots snapshots() {
        return snapshots;
    }

    /** A line for each stored agent that could not be loaded, with the cause. Its files and process are untouched. */
    public List<String> problems() {
        return List.copyOf(problems.values());
    }

    /** Stops supervising the agents, and unlocks the folder. To end the programs too, {@linkplain CliAgent#stop stop} them first. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            agents.values().forEach(agent -> agent.loop().close(closedException()));
            try {
                lock.close();
            } catch (IOException e) {
                throw new FleetException("unlock " + folder, e);
            }
        }
    }

    private static FleetException closedException() {
        return new FleetException(Reason.WRONG_STATE, "The fleet is closed");
    }

    /** A fleet's options. Nothing is taken from the host's own environment unless it is passed here. */
    public static final class Builder {
        private static final long MIN_LOG_BYTES = 64 << 10;
        private static final long DEFAULT_LOG_BYTES = 32 << 20;
        private static final long MAX_LOG_BYTES = 1L << 30;

        private final Path folder;
        private final Map<String, CliDriver> drivers = new TreeMap<>();
        private final Map<String, Path> programs = new HashMap<>();
        private Function<String, CliDriver> lookUp = id -> {
            throw new IllegalArgumentException("No driver has the id '%s'; found %s".formatted(id, drivers.keySet()));
        };
        private Map<String, String> environment = Map.of();
        private String searchPath = "";
        private AgentClasses classes = AgentClasses.builtIn();
        private Watchdog watchdog = Watchdog.standard();
        private double contextThreshold = 0.8;
        private long maxLogBytes = DEFAULT_LOG_BYTES;
        private boolean outliveHost = true;
        private LongSupplier clock = System::nanoTime;
        private @Nullable Function<Path, Launcher> launchers;

        private Builder(Path folder) {
            this.folder = folder.toAbsolutePath();
        }

        public Builder driver(CliDriver driver) {
            if (drivers.putIfAbsent(driver.id().toLowerCase(Locale.ROOT), driver) != null) {
                throw new IllegalArgumentException("There is already a driver '%s'".formatted(driver.id()));
            }
            return this;
        }

        /** Finds the drivers that were not given one by one. It throws if it has none with the id. */
        public Builder drivers(Function<String, CliDriver> byId) {
            this.lookUp = byId;
            return this;
        }

        /** The program for a provider's new agents. An agent keeps the one that it was spawned with. */
        public Builder program(String provider, Path file) {
            programs.put(provider.toLowerCase(Locale.ROOT), file.toAbsolutePath());
            return this;
        }

        /** Where to look for programs that were not named, in the form of {@code PATH}. By default, nowhere. */
        public Builder searchPath(String folders) {
            this.searchPath = folders;
            return this;
        }

        /** All the variables that the programs get, such as {@code System.getenv()}. None by default. Never stored. */
        public Builder environment(Map<String, String> variables) {
            this.environment = Map.copyOf(variables);
            return this;
        }

        public Builder classes(AgentClasses available) {
            this.classes = available;
            return this;
        }

        public Builder watchdog(Watchdog patience) {
            this.watchdog = patience;
            return this;
        }

        /** The share of the window at which {@link AgentEvent.ContextThreshold} fires. 0.8 by default. */
        public Builder contextThreshold(double fraction) {
            if (!(fraction > 0 && fraction <= 1)) {
                throw new IllegalArgumentException("The threshold must be above 0 and at most 1: " + fraction);
            }
            this.contextThreshold = fraction;
            return this;
        }

        /** About how much of each agent's events is kept, from 64 KB to 1 GB. 32 MB by default. */
        public Builder maxLogBytes(long bytes) {
            if (bytes < MIN_LOG_BYTES || bytes > MAX_LOG_BYTES) {
                throw new IllegalArgumentException("A log may keep from 64 KB to 1 GB, not %d bytes".formatted(bytes));
            }
            this.maxLogBytes = bytes;
            return this;
        }

        /**
         * Whether programs go on without their host, as they do by default where there are FIFOs. If not, closing the
         * fleet ends them, and the next host resumes their sessions.
         */
        public Builder outliveHost(boolean outlive) {
            this.outliveHost = outlive;
            return this;
        }

        /** For simulations: other processes, another clock, and no threads. The caller steps each agent's loop. */
        Builder simulate(Function<Path, Launcher> fakeLaunchers, LongSupplier fakeClock) {
            this.launchers = fakeLaunchers;
            this.clock = fakeClock;
            return this;
        }

        /**
         * Opens the folder, and resumes supervising its agents.
         *
         * @throws FleetException if another host has it open
         */
        public Fleet open() {
            try {
                Path real = Folders.createPrivate(folder).toRealPath();
                // The folder may be inside a repository, where an agent's "git add" must not pick it up.
                if (Folders.entries(real).isEmpty()) {
                    StateFolders.hideFromGit(real);
                }
                Closeable lock = ProcessLock.named(real, "host")
                        .tryAcquire()
                        .orElseThrow(() -> new FleetException(
                                Reason.IN_USE, "Another host has the fleet in %s open".formatted(real)));
                Fleet fleet = new Fleet(this, real, lock);
                try {
                    StateFolders.create(real.resolve(AGENTS));
                    fleet.load();
                } catch (IOException | RuntimeException e) {
                    fleet.close();
                    throw e;
                }
                return fleet;
            } catch (IOException e) {
                throw new FleetException("open the fleet in " + folder, e);
            }
        }
    }
}
