package dev.tandem.engine.mcp;

import dev.tandem.engine.repo.GraphOptions;
import dev.tandem.engine.support.BackgroundGraph;
import dev.tandem.engine.support.Terminal;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code tandem-engine mcp}. */
@Command(name = "mcp", description = "Serves the repo tools to a coding agent, by MCP on standard input and output.")
public final class McpCommand implements Callable<Integer> {
    @Option(
            names = {"--workspace", "--repo"},
            paramLabel = "DIR",
            description = "The repository. Default: the current directory.")
    private Path workspace = Path.of(".");

    @Mixin
    private GraphOptions options = new GraphOptions();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Terminal terminal = new Terminal(spec);
        // One stray line on standard output would break the protocol.
        PrintStream protocol = System.out;
        System.setOut(System.err);
        try (BackgroundGraph graph =
                BackgroundGraph.open(workspace, options.toOptions((done, total) -> {}), terminal::complain)) {
            String version =
                    Objects.requireNonNullElse(McpCommand.class.getPackage().getImplementationVersion(), "0");
            RepoServer.serve(graph.tools(), version, System.in, protocol);
            return 0;
        } finally {
            System.setOut(protocol);
        }
    }
}
