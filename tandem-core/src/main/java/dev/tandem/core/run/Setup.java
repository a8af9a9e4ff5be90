package dev.tandem.core.run;

import dev.tandem.core.agent.Agent;
import dev.tandem.core.agent.Agents;
import dev.tandem.core.agent.Skills;
import dev.tandem.core.internal.storage.LruCache;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.core.memory.MemoryStore;
import dev.tandem.core.model.Model;
import dev.tandem.core.model.Pricing;
import dev.tandem.core.run.internal.plan.PlanningFiles;
import dev.tandem.core.run.internal.policy.Authority;
import dev.tandem.core.run.internal.tools.BashTool;
import dev.tandem.core.run.internal.tools.EditTools;
import dev.tandem.core.run.internal.tools.ReadTool;
import dev.tandem.core.run.internal.tools.SearchTools;
import dev.tandem.core.run.internal.tools.SeenFiles;
import dev.tandem.core.session.Session;
import dev.tandem.core.session.SessionStore;
import dev.tandem.core.shell.CommandLauncher;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.ToolSpec;
import dev.tandem.core.tool.internal.ArgumentSchema;
import dev.tandem.core.window.Window;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parts that a host wired together, shared by all of one {@link Tandem}'s runs. */
final class Setup {

    private static final int MAX_NOTED_SESSIONS = 10_000;

    final Model model;
    final Window window;
    final OptionalInt contextWindow;
    final OptionalInt maxOutputTokens;
    final Optional<Workspace> workspace;
    final SessionStore sessions;
    final Optional<MemoryStore> memory;
    final List<Tool> hostTools;
    final List<Hook> hooks;
    final Policy policy;
    final Limits limits;
    final SpawnPolicy spawnPolicy;
    final Optional<Approver> approver;
    final List<Consumer<? super RunEvent>> listeners;
    final String instructions;
    final Optional<Path> runDirectory;
    final Optional<Path> changeDirectory;
    final Tracer tracer;
    final Pricing pricing;
    final Threads threads;
    final Launcher launcher;

    private final Map<String, Model> namedModels;
    private final Map<String, String> shellVariables;
    private final CommandLauncher commandLauncher;
    private final Supplier<Agents> agents;
    private final Supplier<Skills> skills;
    private final List<Path> protectedPaths;
    private volatile @Nullable Roster roster;
    private final Map<String, ArgumentSchema> schemas = new ConcurrentHashMap<>();
    private final LruCache<String, SessionNotes> notes =
            new LruCache<>(MAX_NOTED_SESSIONS, unused -> new SessionNotes());

    Setup(Tandem.Builder builder) {
        model = builder.model;
        namedModels = Map.copyOf(builder.namedModels);
        window = builder.window.orElseGet(Setup::standardWindow);
        contextWindow = builder.contextWindow;
        maxOutputTokens = builder.maxOutputTokens;
        workspace = builder.workspace;
        sessions = builder.sessions.orElseGet(SessionStore::inMemory);
        agents = builder.agents;
        skills = builder.skills;
        memory = builder.memory;
        hostTools = List.copyOf(builder.tools.values());
        hooks = List.copyOf(builder.hooks);
        policy = builder.policy;
        limits = builder.limits;
        spawnPolicy = builder.spawnPolicy;
        approver = builder.approver;
        listeners = List.copyOf(builder.listeners);
        instructions = builder.instructions;
        runDirectory = builder.runDirectory;
        runDirectory.ifPresent(PlanningFiles::adoptAll);
        commandLauncher = builder.commandLauncher;
        changeDirectory = builder.changeDirectory;
        shellVariables = Map.copyOf(builder.shellVariables);
        hostTools.forEach(tool -> schema(tool.spec()));
        protectedPaths = Stream.concat(builder.protectedPaths.stream(), runDirectory.stream())
                .toList();
        if (!RunAccess.check(this, workspace, Skills.none())
                .problems(policy.rules())
                .isEmpty()) {
            RunAccess.check(this, workspace, skills.get()).require(policy.rules());
        }
        tracer = builder.tracer;
        pricing = builder.pricing;
        threads = new Threads(builder.threadFactory);
        launcher = new Launcher(this);
    }

    private static Window standardWindow() {
        return ServiceLoader.load(Window.class, Window.class.getClassLoader())
                .findFirst()
                .or(() -> ServiceLoader.load(Window.class).findFirst())
                .orElseThrow(() -> new IllegalStateException(
                        "No Window was found. Add tandem-context to the class path, or pass one to the builder."));
    }

    /** The agents and skills as they are now. */
    Roster roster() {
        Agents currentAgents = agents.get();
        Skills currentSkills = skills.get();
        Roster known = roster;
        if (known == null
                || !known.agents().equals(currentAgents)
                || !known.skills().equals(currentSkills)) {
            known = Roster.of(currentAgents, currentSkills, workspace, protectedPaths);
            roster = known;
        }
        return known;
    }

    /** Like {@link #roster()}, in the request's own workspace if it has one. */
    Roster roster(RunRequest request) {
        return request.workspace.isEmpty()
                ? roster()
                : Roster.of(agents.get(), skills.get(), request.workspace, protectedPaths);
    }

    /** The tools that need no session. */
    List<Tool> standardTools(
            Optional<Workspace> folder,
            Authority authority,
            Limits bounds,
            UnaryOperator<String> redact,
            SeenFiles seen) {
        List<Tool> tools = new ArrayList<>();
        folder.ifPresent(root -> {
            tools.add(ReadTool.create(root, seen, bounds.toolOutputChars));
            tools.addAll(SearchTools.create(root, authority::mayRead));
            tools.addAll(EditTools.create(root, seen));
            tools.add(new BashTool(
                            root, authority, commandLauncher, shellVariables, redact, bounds.toolOutputChars, threads)
                    .tool());
        });
        return tools;
    }

    /** The description of what confines commands, if anything does. */
    Optional<String> sandbox() {
        return commandLauncher.equals(CommandLauncher.UNCONFINED)
                ? Optional.empty()
                : Optional.of(commandLauncher.description());
    }

    ArgumentSchema schema(ToolSpec tool) {
        return schemas.computeIfAbsent(tool.inputSchema(), unused -> ArgumentSchema.of(tool));
    }

    Optional<Model> modelFor(Agent agent) {
        return agent.model().map(name -> namedModels.get(name.toLowerCase(Locale.ROOT)));
    }

    String redact(String text) {
        String clean = model.redact(text);
        for (Model other : namedModels.values()) {
            clean = other.redact(clean);
        }
        return clean;
    }

    /** Kept for the sessions that ran most recently. A session that is deleted and made again starts afresh. */
    SessionNotes notes(Session session) {
        return notes.get(session.id() + "/" + session.created());
    }
}
