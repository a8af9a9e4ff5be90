package dev.tandem.engine;

import dev.tandem.engine.agents.AgentsCommand;
import dev.tandem.engine.fleet.FleetCommand;
import dev.tandem.engine.mcp.McpCommand;
import dev.tandem.engine.repo.BundleCommand;
import dev.tandem.engine.repo.ImpactCommand;
import dev.tandem.engine.repo.IndexCommand;
import dev.tandem.engine.repo.NeighborsCommand;
import dev.tandem.engine.repo.OutlineCommand;
import dev.tandem.engine.repo.PathCommand;
import dev.tandem.engine.repo.SearchCommand;
import dev.tandem.engine.repo.SourceCommand;
import dev.tandem.engine.repo.SymbolCommand;
import dev.tandem.engine.repo.TestsCommand;
import dev.tandem.engine.repo.ToolCommand;
import dev.tandem.engine.run.RunCommand;
import dev.tandem.engine.serve.ServeCommand;
import dev.tandem.engine.serve.TokenCommand;
import dev.tandem.engine.sessions.SessionsCommand;
import dev.tandem.engine.support.Terminal;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code tandem-engine} program. */
@Command(
        name = "tandem-engine",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = CommandLine.ScopeType.INHERIT)
public final class Main {
    private static final List<Class<?>> COMMANDS = List.of(
            RunCommand.class,
            BundleCommand.class,
            SearchCommand.class,
            SymbolCommand.class,
            SourceCommand.class,
            OutlineCommand.class,
            NeighborsCommand.class,
            PathCommand.class,
            ImpactCommand.class,
            TestsCommand.class,
            IndexCommand.class,
            ToolCommand.class,
            AgentsCommand.class,
            SessionsCommand.class,
            FleetCommand.class,
            ServeCommand.class,
            TokenCommand.class,
            McpCommand.class,
            CommandLine.HelpCommand.class);

    private Main() {}

    public static void main(String[] args) {
        Charset charset = Terminal.charset();
        PrintWriter out = new PrintWriter(new OutputStreamWriter(System.out, charset), true);
        PrintWriter err = new PrintWriter(new OutputStreamWriter(System.err, charset), true);
        System.exit(run(out, err, args));
    }

    /** Runs one command line, and gives its exit code: 0, 1 for an error, or 2 for bad flags. */
    public static int run(PrintWriter out, PrintWriter err, String... args) {
        try {
            return parser(out, err, args).execute(args);
        } catch (RuntimeException e) {
            return report(e, err);
        } catch (OutOfMemoryError e) {
            err.println("Error: out of memory. Allow more with TANDEM_JAVA_OPTS=-Xmx4g.");
            return 1;
        } finally {
            out.flush();
            err.flush();
        }
    }

    private static CommandLine parser(PrintWriter out, PrintWriter err, String... args) {
        CommandLine line = new CommandLine(new Main());
        // Reading a command's annotations takes time, so only the one that is named is read.
        List<Class<?>> named = COMMANDS.stream()
                .filter(command -> command != CommandLine.HelpCommand.class
                        && args.length > 0
                        && name(command).equals(args[0]))
                .toList();
        (named.isEmpty() ? COMMANDS : named).forEach(line::addSubcommand);
        line.setOut(out).setErr(err).setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
        return line.setExecutionExceptionHandler((exception, command, parsed) -> report(exception, err));
    }

    private static int report(Exception exception, PrintWriter err) {
        err.println(
                "Error: " + Terminal.inert(Objects.requireNonNullElse(exception.getMessage(), exception.toString())));
        return 1;
    }

    private static String name(Class<?> command) {
        return Objects.requireNonNull(command.getAnnotation(Command.class)).name();
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "tandem-engine "
                        + Objects.requireNonNullElse(
                                Main.class.getPackage().getImplementationVersion(), "(not packaged)")
            };
        }
    }
}
