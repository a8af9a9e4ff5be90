package dev.tandem.engine.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.model.Model;
import dev.tandem.core.run.Policy;
import dev.tandem.core.shell.CommandLauncher;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.ToolSpec;
import dev.tandem.engine.repo.GraphOptions;
import dev.tandem.engine.run.ModelOptions;
import dev.tandem.engine.run.PolicyOptions;
import dev.tandem.engine.run.SandboxOptions;
import dev.tandem.engine.serve.workspace.ModelName;
import dev.tandem.engine.serve.workspace.RuntimeFactory;
import dev.tandem.engine.support.BackgroundGraph;
import dev.tandem.engine.support.Plugins;
import dev.tandem.engine.support.StateDirectory;
import dev.tandem.engine.support.StateFolder;
import dev.tandem.engine.support.Terminal;
import dev.tandem.providers.Settings;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code tandem-engine serve}. It refers to no web server class, so that other commands do not load them. */
@Command(
        name = "serve",
        description = "Serves the tools, sessions, memory and fleet over HTTP, with an inspector page.")
public final class ServeCommand implements Callable<Integer> {
    private static final Duration IDLE_TIME = Duration.ofSeconds(30);
    private static final Duration STOP_TIME = Duration.ofSeconds(30);

    @Option(
            names = "--workspace",
            paramLabel = "DIR",
            description = "A folder that requests may touch. Repeatable. Default: the current directory.")
    private List<Path> workspaces = new ArrayList<>();

    @Mixin
    private ListenOptions address = new ListenOptions();

    @Mixin
    private StaticFiles page = new StaticFiles();

    @Mixin
    private StateDirectory stateDirectory = new StateDirectory();

    @Mixin
    private ModelOptions modelOptions = new ModelOptions();

    @Mixin
    private PolicyOptions policyOptions = new PolicyOptions();

    @Mixin
    private SandboxOptions sandboxOptions = new SandboxOptions();

    @Mixin
    private GraphOptions graphOptions = new GraphOptions();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Settings environment = Settings.fromEnvironment();
        StateFolder state = stateDirectory.open();
        InetSocketAddress socket = address.socket(environment);
        Optional<ApiToken> token = address.token(socket, environment, state.serve());
        Optional<ModelName> model = model();
        CommandLauncher launcher = sandboxOptions.launcher();
        List<BackgroundGraph> graphs = new ArrayList<>();
        CountDownLatch stopped = new CountDownLatch(1);
        try {
            for (Path folder : workspaces.isEmpty() ? List.of(Path.of(".")) : workspaces) {
                graphs.add(BackgroundGraph.open(folder, graphOptions.toOptions((done, total) -> {}), this::warn));
            }
            BackgroundGraph first = graphs.get(0);
            List<Tool> added = Plugins.tools(first.root(), this::warn);
            List<ToolSpec> tools = Stream.concat(first.tools().stream(), added.stream())
                    .map(Tool::spec)
                    .toList();
            Policy policy = policyOptions.policy(
                    graphs.stream().map(BackgroundGraph::root).toList(), tools);
            RuntimeFactory factory = new RuntimeFactory(
                    state,
                    policy,
                    tools,
                    model,
                    chosen -> modelOptions.builder(chosen).tools(added).commandLauncher(launcher),
                    this::warn);
            try (Service service = new Service(graphs, factory, this::warn)) {
                int port = service.listen(socket, address.guard(socket, token), page.routes(environment), IDLE_TIME);
                CountDownLatch signalled = onSignal(stopped);
                announce("http://%s:%s".formatted(ListenOptions.host(socket), port), token, environment);
                signalled.await();
            }
            return 0;
        } finally {
            graphs.forEach(BackgroundGraph::close);
            stopped.countDown();
        }
    }

    /** Creates the default model now, so that a missing key fails at start-up. */
    private Optional<ModelName> model() {
        if (!modelOptions.isGiven()) {
            return Optional.empty();
        }
        Model unused = modelOptions.model();
        return Optional.of(new ModelName(
                spec.findOption("--provider").getValue(),
                spec.findOption("--model").getValue()));
    }

    /** The latch opens on SIGTERM or Ctrl-C. The process then waits for {@code stopped}. A clean stop exits with 0. */
    private static CountDownLatch onSignal(CountDownLatch stopped) {
        CountDownLatch signalled = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            signalled.countDown();
            try {
                if (stopped.await(STOP_TIME.toNanos(), TimeUnit.NANOSECONDS)) {
                    Runtime.getRuntime().halt(0);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }));
        return signalled;
    }

    /** Prints only a generated token. It goes after the {@code #}, which a browser never sends. */
    private void announce(String url, Optional<ApiToken> token, Settings environment) {
        Optional<ApiToken> own = token.filter(secret -> secret.file().isPresent());
        PrintWriter out = spec.commandLine().getOut();
        out.println("Listening on " + url);
        own.flatMap(ApiToken::file).ifPresent(file -> out.println("The API token is in " + file));
        if (page.isOn(environment)) {
            out.println("Inspector: " + url + "/"
                    + own.map(secret -> "#token=" + URLEncoder.encode(secret.value(), UTF_8))
                            .orElse(""));
        }
        out.flush();
        if (token.isEmpty()) {
            warn("There is no API token, so any program on this machine can run commands as you.");
        }
    }

    private void warn(String message) {
        new Terminal(spec).complain("Warning: " + message);
    }
}
