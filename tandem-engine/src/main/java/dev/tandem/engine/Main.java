package dev.tandem.engine;

import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code tandem-engine} program. */
@Command(
        name = "tandem-engine",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        subcommands = {
            dev.tandem.engine.fleet.FleetCommand.class,
            CommandLine.HelpCommand.class,
        })
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main()).setExpandAtFiles(false).execute(args));
    }
}
