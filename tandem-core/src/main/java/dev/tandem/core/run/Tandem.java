package dev.tandem.core.run;

import dev.tandem.core.agent.AgentException;
import dev.tandem.core.agent.Agents;
import dev.tandem.core.agent.Permission;
import dev.tandem.core.agent.Skills;
import dev.tandem.core.change.ChangeRecords;
import dev.tandem.core.internal.storage.SessionNames;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.core.memory.MemoryScope;
import dev.tandem.core.memory.MemoryStore;
import dev.tandem.core.model.Model;
import dev.tandem.core.model.Pricing;
import dev.tandem.core.run.internal.policy.Authority;
import dev.tandem.core.run.internal.policy.HostRules;
import dev.tandem.core.run.internal.tools.SeenFiles;
import dev.tandem.core.session.SessionBusyException;
import dev.tandem.core.session.SessionStore;
import dev.tandem.core.session.SessionStoreException;
import dev.tandem.core.shell.CommandLauncher;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.ToolResult;
import dev.tandem.core.tool.ToolSpec;
import dev.tandem.core.window.Window;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Runs agents. Build one, share it among threads, and close it. It writes no file that the host did not ask for.
 *
 * <pre>{@code
 * try (Tandem tandem = Tandem.builder(model)
 *         .workspace(Path.of("."))
 *         .policy(Policy.standard().allow("edit").allow("bash", "mvn *"))
 *         .build()) {
 *     System.out.println(tandem.run("Fix the failing test"));
 * }
 * }</pre>
 */
public final class Tandem implements AutoCloseable {
    private static final Duration CLOSE_TIME = Duration.ofSeconds(15);

    private final Setup setup;

    private Tandem(Builder builder) {
        this.setup = new Setup(builder);
    }

    public static Builder builder(Model model) {
        return new Builder(model);
    }

    /**
     * Stores the prompt and starts a run on another thread. Whatever goes wrong after that is in the run's result.
     * A prompt that cannot fit the window is not stored, and its run ends with {@link StopReason#CONTEXT_OVERFLOW}.
     *
     * @throws SessionBusyException if the session has a run, in this process or another
     * @throws AgentException if the agent is unknown, is broken, or cannot lead a session
     * @throws IllegalArgumentException if a restriction could never apply, or the session works in another folder
     * @throws SessionStoreException if the prompt could not be stored
     * @throws IllegalStateException if this is closed, or there is no run to {@linkplain RunRequest#resume resume}
     */
    public Run start(RunRequest request) {
        return setup.launcher.start(request);
    }

    /** Runs a prompt in a new session, as {@link #run(RunRequest)} does. */
    public RunResult run(String prompt) throws InterruptedException {
        return run(RunRequest.of(prompt));
    }

    /** {@linkplain #start Starts} a run and waits for its end. An interrupt cancels it. */
    public RunResult run(RunRequest request) throws InterruptedException {
        Run run = start(request);
        try {
            return run.await();
        } finally {
            run.cancel();
        }
    }

    /** The session's run, if this object is running one. */
    public Optional<Run> activeRun(String sessionId) {
        return setup.launcher.active(sessionId);
    }

    /** The runs that have not ended, subagents included, oldest first. */
    public List<Run> activeRuns() {
        return setup.launcher.active();
    }

    public SessionStore sessions() {
        return setup.sessions;
    }

    /**
     * Deletes a session, the sessions below it, and the memories and changes that were kept for them alone. Returns
     * whether there was one.
     *
     * @throws SessionBusyException if one of them has a run
     */
    public boolean deleteSession(String id) {
        List<String> deleted = setup.sessions.deleteTree(id);
        Stream.concat(deleted.stream(), Stream.of(id).filter(SessionNames::isSessionId))
                .distinct()
                .forEach(each -> {
                    setup.memory.ifPresent(store -> store.clear(MemoryScope.session(each)));
                    setup.changeDirectory.map(ChangeRecords::in).ifPresent(records -> records.delete(each));
                });
        return deleted.contains(id);
    }

    public Agents agents() {
        return setup.roster().agents();
    }

    /** The tools that can be {@linkplain #execute called outside a run}: the file tools, the shell and the host's own. */
    public List<ToolSpec> tools() {
        return directTools().values().stream().map(Tool::spec).toList();
    }

    /**
     * The policy's decision on a call outside any run.
     *
     * @throws IllegalArgumentException if the tool is unknown, or the arguments are wrong or lead out of the workspace
     */
    public Permission permission(String tool, String argumentsJson) {
        return check(tool, argumentsJson).verdict().permission();
    }

    /**
     * Calls a tool outside any run, with the usual checks and time limit. A call for which the policy would ask is
     * taken as approved, so see {@link #permission} first if it is not the host's own. One that it denies is an error
     * result, as is any other fault.
     */
    public ToolResult execute(String tool, String argumentsJson) throws InterruptedException {
        CheckedCall call;
        try {
            call = check(tool, argumentsJson);
        } catch (IllegalArgumentException e) {
            return ToolResult.error(String.valueOf(e.getMessage()));
        }
        if (call.verdict().permission() == Permission.DENY) {
            return ToolResult.error("Denied, because " + call.verdict().reason() + ".");
        }
        return ToolJob.start(
                        setup.threads,
                        tool,
                        setup.limits.toolTime,
                        () -> call.execute(setup.workspace, UnaryOperator.identity()))
                .awaitRedacted(setup::redact);
    }

    private CheckedCall check(String name, String argumentsJson) {
        Map<String, Tool> tools = directTools();
        Tool tool = tools.get(name);
        if (tool == null) {
            throw new IllegalArgumentException(
                    "There is no tool '%s'. The tools are %s.".formatted(name, tools.keySet()));
        }
        return CheckedCall.of(tool, setup.schema(tool.spec()), argumentsJson, hostAuthority());
    }

    private Authority hostAuthority() {
        return setup.roster().authority(HostRules.of(setup.policy.rules()), List.of());
    }

    private Map<String, Tool> directTools() {
        Map<String, Tool> tools = new LinkedHashMap<>();
        List<Tool> all = setup.standardTools(
                setup.workspace, hostAuthority(), setup.limits, setup::redact, SeenFiles.unchecked());
        Stream.concat(all.stream(), setup.hostTools.stream())
                .forEach(tool -> tools.put(tool.spec().name(), tool));
        return tools;
    }

    /** {@linkplain Run#suspend Suspends} every run, and waits up to 15 seconds for them to end. What the host passed in is left open. */
    @Override
    public void close() {
        try {
            setup.launcher.close(CLOSE_TIME);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            setup.threads.close();
        }
    }

    /** Wires a {@link Tandem} together. Only the model is required. */
    public static final class Builder {
        final Model model;
        final Map<String, Model> namedModels = new HashMap<>();
        final Map<String, Tool> tools = new LinkedHashMap<>();
        final Map<String, String> shellVariables = new HashMap<>();
        final List<Consumer<? super RunEvent>> listeners = new ArrayList<>();
        final List<Hook> hooks = new ArrayList<>();
        final List<Path> protectedPaths = new ArrayList<>();
        Optional<Window> window = Optional.empty();
        OptionalInt contextWindow = OptionalInt.empty();
        OptionalInt maxOutputTokens = OptionalInt.empty();
        Optional<Workspace> workspace = Optional.empty();
        Optional<SessionStore> sessions = Optional.empty();
        Optional<MemoryStore> memory = Optional.empty();
        Optional<Approver> approver = Optional.empty();
        Optional<Path> runDirectory = Optional.empty();
        Optional<Path> changeDirectory = Optional.empty();
        Supplier<Agents> agents = always(Agents.builtIn());
        Supplier<Skills> skills = always(Skills.none());
        Policy policy = Policy.standard();
        Limits limits = Limits.standard();
        SpawnPolicy spawnPolicy = SpawnPolicy.standard();
        String instructions = "";
        ThreadFactory threadFactory = Threads::daemon;
        Tracer tracer = Tracer.NONE;
        CommandLauncher commandLauncher = CommandLauncher.UNCONFINED;
        Pricing pricing = Pricing.NONE;

        private Builder(Model model) {
            this.model = Objects.requireNonNull(model, "model");
        }

        /**
         * Gives agents {@code read}, {@code glob}, {@code grep}, {@code write}, {@code edit} and {@code bash} in this folder.
         *
         * @throws IllegalArgumentException if it is not a folder
         */
        public Builder workspace(Path folder) {
            workspace = Optional.of(Workspace.at(folder));
            return this;
        }

        /** By default sessions last as long as the {@code Tandem}. */
        public Builder sessions(SessionStore store) {
            sessions = Optional.of(store);
            return this;
        }

        /** By default there are only the built-in agents. */
        public Builder agents(Agents catalogue) {
            return agents(always(Objects.requireNonNull(catalogue, "agents")));
        }

        /** Agents that may change, as when their files are edited. The supplier is asked as each run starts, so keep it quick. */
        public Builder agents(Supplier<Agents> current) {
            agents = Objects.requireNonNull(current, "agents");
            return this;
        }

        /** Gives agents the {@code skill} tool, which loads these. */
        public Builder skills(Skills catalogue) {
            return skills(always(Objects.requireNonNull(catalogue, "skills")));
        }

        /** Skills that may change, as {@linkplain #agents(Supplier) agents} may. */
        public Builder skills(Supplier<Skills> current) {
            skills = Objects.requireNonNull(current, "skills");
            return this;
        }

        private static <T> Supplier<T> always(T value) {
            return () -> value;
        }

        /** Gives agents the {@code memory_*} tools, and shows them the memories that match each prompt. */
        public Builder memory(MemoryStore store) {
            memory = Optional.of(store);
            return this;
        }

        /**
         * Adds a tool, or replaces the standard one of that name.
         *
         * @throws IllegalArgumentException if one of that name was added already
         */
        public Builder tool(Tool tool) {
            if (tools.putIfAbsent(tool.spec().name(), tool) != null) {
                throw new IllegalArgumentException(
                        "There are two tools named '%s'".formatted(tool.spec().name()));
            }
            return this;
        }

        /** Adds tools. Given a repo graph's, the graph follows the agents' edits, and planning uses it. */
        public Builder tools(List<? extends Tool> more) {
            more.forEach(this::tool);
            return this;
        }

        public Builder policy(Policy rules) {
            policy = Objects.requireNonNull(rules, "policy");
            return this;
        }

        /** Adds a hook to every run, subagents included. */
        public Builder hook(Hook hook) {
            hooks.add(Objects.requireNonNull(hook, "hook"));
            return this;
        }

        /** Without one, a call for which the policy says "ask" is denied. */
        public Builder approver(Approver asked) {
            approver = Optional.of(asked);
            return this;
        }

        /** Makes writes at or below this path ask, as those to {@code .git} do. Name a state folder inside the workspace. */
        public Builder protect(Path path) {
            protectedPaths.add(path.toAbsolutePath());
            return this;
        }

        public Builder limits(Limits bounds) {
            limits = Objects.requireNonNull(bounds, "limits");
            return this;
        }

        public Builder spawnPolicy(SpawnPolicy rules) {
            spawnPolicy = Objects.requireNonNull(rules, "spawnPolicy");
            return this;
        }

        /** {@linkplain Run#subscribe Subscribes} to every run, subagents included. Different runs may call it at once. */
        public Builder listener(Consumer<? super RunEvent> listener) {
            listeners.add(Objects.requireNonNull(listener, "listener"));
            return this;
        }

        /** Records every run, model call and tool call as a span, under the span that is current where the run is started. */
        public Builder tracer(Tracer tracer) {
            this.tracer = Objects.requireNonNull(tracer, "tracer");
            return this;
        }

        /** Prices each request, for {@link dev.tandem.core.model.Usage#cost}. By default a request costs what its provider says, if it says. */
        public Builder pricing(Pricing prices) {
            pricing = Objects.requireNonNull(prices, "pricing");
            return this;
        }

        /** Text that follows every agent's own prompt. The workspace's {@code AGENTS.md} is read without this. */
        public Builder instructions(String text) {
            instructions = Objects.requireNonNull(text, "instructions");
            return this;
        }

        /** The model for agents that ask for this name, such as {@code haiku}. Others use that of whoever started them. */
        public Builder model(String name, Model named) {
            namedModels.put(name.toLowerCase(Locale.ROOT), Objects.requireNonNull(named, "model"));
            return this;
        }

        /** The largest window to use. A model that reports a smaller one gets its own. If neither is known, 32,000 is assumed. */
        public Builder contextWindow(int tokens) {
            contextWindow = positive("contextWindow", tokens);
            return this;
        }

        /** The most that one answer may take, up to half the window and the model's own limit. By default 16,000, up to a quarter of the window. */
        public Builder maxOutputTokens(int tokens) {
            maxOutputTokens = positive("maxOutputTokens", tokens);
            return this;
        }

        private static OptionalInt positive(String name, int tokens) {
            if (tokens < 1) {
                throw new IllegalArgumentException(name + " must be positive, not " + tokens);
            }
            return OptionalInt.of(tokens);
        }

        /** What chooses the messages to send. By default, the sliding window of {@code tandem-context}. */
        public Builder window(Window chooser) {
            window = Optional.of(chooser);
            return this;
        }

        /** Where each planning run gets a folder for its status, blackboard and artifacts. By default none is written. */
        public Builder runDirectory(Path folder) {
            runDirectory = Optional.of(folder.toAbsolutePath());
            return this;
        }

        /**
         * Where each session's latest {@linkplain RunResult#changes changes} are stored, so that {@link ChangeRecords} can
         * show or undo them later. By default they are only in the run's result.
         */
        public Builder changeDirectory(Path folder) {
            changeDirectory = Optional.of(folder.toAbsolutePath());
            return protect(folder);
        }

        /** Sets a variable for {@code bash}, which otherwise gets this process's, less those that look secret. */
        public Builder shellVariable(String name, String value) {
            shellVariables.put(name, value);
            return this;
        }

        /** How {@code bash} starts its commands, such as in a sandbox. By default they have all of this process's rights. */
        public Builder commandLauncher(CommandLauncher launcher) {
            commandLauncher = Objects.requireNonNull(launcher, "commandLauncher");
            return this;
        }

        /** Makes the threads of runs, tools and listeners, such as virtual ones. By default they are daemons. */
        public Builder threadFactory(ThreadFactory factory) {
            threadFactory = Objects.requireNonNull(factory, "threadFactory");
            return this;
        }

        /**
         * Builds it, without using the network or starting a thread.
         *
         * @throws IllegalArgumentException if a tool's schema is broken, or a rule of the policy could never apply
         * @throws IllegalStateException if no window was given and {@code tandem-context} is missing
         */
        public Tandem build() {
            return new Tandem(this);
        }
    }
}
