package dev.tandem.engine.run;

import dev.tandem.core.agent.Agents;
import dev.tandem.core.agent.Skills;
import dev.tandem.core.run.Approver;
import dev.tandem.core.run.Limits;
import dev.tandem.core.run.Policy;
import dev.tandem.core.run.Run;
import dev.tandem.core.run.RunEvent;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.ToolSpec;
import dev.tandem.engine.repo.GraphOptions;
import dev.tandem.engine.sessions.SavedSessions;
import dev.tandem.engine.support.BackgroundGraph;
import dev.tandem.engine.support.Plugins;
import dev.tandem.engine.support.PositiveInt;
import dev.tandem.engine.support.StateDirectory;
import dev.tandem.engine.support.StateFolder;
import dev.tandem.engine.support.TextInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code tandem-engine run}. */
@Command(
        name = "run",
        description = "Runs an agent on a prompt, and streams its answer. Exits 1 unless the run completes.")
@SuppressWarnings("NullAway.Init")
public final class RunCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "PROMPT",
            arity = "0..1",
            description = "What to do, or - to read that from standard input.")
    private @Nullable String prompt;

    @Option(
            names = "--resume",
            description = "Go on with the run that was cut off in --session, under its rules. It takes no prompt.")
    private boolean resume;

    @Option(names = "--agent", paramLabel = "NAME", description = "By default the session's agent, or build.")
    private @Nullable String agent;

    @Option(names = "--session", paramLabel = "ID", description = "The session to go on with. It is made if it is new.")
    private @Nullable String session;

    @Option(
            names = "--max-steps",
            paramLabel = "N",
            converter = PositiveInt.class,
            description = "The most model calls; 200 by default.")
    private @Nullable Integer maxSteps;

    @Option(
            names = "--workspace",
            paramLabel = "DIR",
            defaultValue = ".",
            description = "By default the current folder.")
    private Path workspace;

    @Option(
            names = "--yes",
            description = "Approve every call that would ask. Without --sandbox, commands then have all your rights.")
    private boolean yes;

    @Option(
            names = "--plan",
            description = "Start from the repo graph's bundle for the prompt, as the plan agent does.")
    private boolean plan;

    @Option(names = "--json", description = "Print one JSON object at the end instead of the answer.")
    private boolean json;

    @Mixin
    private ModelOptions modelOptions;

    @Mixin
    private PolicyOptions policyOptions;

    @Mixin
    private SteeringOptions steeringOptions;

    @Mixin
    private SandboxOptions sandboxOptions;

    @Mixin
    private StateDirectory stateDirectory;

    @Mixin
    private GraphOptions graphOptions;

    @Override
    public Integer call() throws IOException, InterruptedException {
        RunRequest request = steeringOptions.applyTo(request());
        RunPrinter report = new RunPrinter(
                spec.commandLine().getOut(), spec.commandLine().getErr(), json, steeringOptions.wantsJsonAnswer());
        Optional<ApprovalPrompt> questions = yes
                ? Optional.empty()
                : ApprovalPrompt.attached(spec.commandLine().getErr());
        StateFolder state = stateDirectory.open();
        Path folder = folder(SavedSessions.open(state, report::warn));
        Tandem.Builder builder = state.wire(builder(folder, report));
        if (yes || questions.isPresent()) {
            builder.approver(yes ? Approver.ALLOW_ALL : Approver.DEFERRED);
        }
        try (BackgroundGraph graph = BackgroundGraph.onDemand(folder, graphOptions.toOptions(folder), report::warn)) {
            List<Tool> tools = new ArrayList<>(graph.tools());
            tools.addAll(Plugins.tools(workspace, report::warn));
            // The flags are the request's rules, and not the builder's, so that a resume takes them over.
            RunRequest ruled = request.withPolicy(policy(folder, tools));
            return run(builder.tools(tools), ruled, report, questions);
        }
    }

    private int run(Tandem.Builder builder, RunRequest request, RunPrinter report, Optional<ApprovalPrompt> questions)
            throws IOException, InterruptedException {
        try (Tandem tandem = builder.build()) {
            // Ctrl-C suspends the run: its processes are killed, and it can be resumed.
            Runtime.getRuntime().addShutdownHook(new Thread(tandem::close));
            Run run = tandem.start(request);
            for (RunEvent event : run.events()) {
                report.accept(event);
                if (event instanceof RunEvent.ApprovalRequested asked && questions.isPresent()) {
                    questions.get().ask(asked.approval());
                } else if (event instanceof RunEvent.ApprovalRequested asked && !yes) {
                    report.warn("Waiting for an answer to '%s'. Give it with: tandem-engine sessions approve %s"
                            .formatted(asked.approval(), asked.approval().id()));
                }
            }
            return run.await().isCompleted() ? 0 : 1;
        }
    }

    private RunRequest request() throws IOException {
        RunRequest request;
        if (resume && session != null && prompt == null) {
            request = RunRequest.resume(session);
        } else if (resume) {
            throw new ParameterException(spec.commandLine(), "--resume needs --session ID, and takes no PROMPT");
        } else if (prompt == null) {
            throw new ParameterException(spec.commandLine(), "Missing required parameter: 'PROMPT'");
        } else {
            request = RunRequest.of(prompt.equals("-") ? TextInput.fromStandardInput() : prompt);
        }
        request = maxSteps == null
                ? request
                : request.withLimits(Limits.standard().withSteps(maxSteps));
        request = agent == null ? request : request.withAgent(agent);
        request = session == null ? request : request.inSession(session);
        return plan ? request.withPlanning(true) : request;
    }

    /** Where the agent works: the session's own directory, which must lie in the workspace, or else the workspace. */
    private Path folder(SavedSessions saved) throws IOException {
        if (session == null || saved.store().find(session).isEmpty()) {
            return workspace;
        }
        Optional<Path> own = saved.store().access(saved.get(session).id()).directory();
        if (own.isEmpty()) {
            return workspace;
        }
        if (!Files.isDirectory(own.get())) {
            throw new IllegalArgumentException(
                    "The session '%s' works in %s, which no longer exists.".formatted(session, own.get()));
        }
        if (!Files.isDirectory(workspace) || !own.get().toRealPath().startsWith(workspace.toRealPath())) {
            throw new IllegalArgumentException(
                    "The session '%s' works in %s. Run it there, or name that with --workspace."
                            .formatted(session, own.get()));
        }
        return own.get().toRealPath();
    }

    private Tandem.Builder builder(Path folder, RunPrinter report) {
        Tandem.Builder builder = modelOptions.builder(modelOptions.model()).workspace(folder);

        Agents agents = Agents.load(folder);
        Skills skills = Skills.load(folder);
        Stream.concat(agents.problems().stream(), skills.problems().stream())
                .forEach(problem -> report.warn(problem.toString()));
        return builder.agents(agents).skills(skills).commandLauncher(sandboxOptions.launcher());
    }

    private Policy policy(Path folder, List<Tool> tools) throws IOException {
        List<ToolSpec> specs = tools.stream().map(Tool::spec).toList();
        Policy policy = policyOptions.policy(List.of(workspace), specs);
        return PathRules.forFolder(policy, workspace.toRealPath(), folder.toRealPath(), specs);
    }
}
