package dev.tandem.engine.serve;

import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code tandem-engine token}. */
@Command(name = "token", description = "Makes API tokens for serve.")
public final class TokenCommand {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Command(name = "generate", description = "Prints a new random token.")
    void generate() {
        spec.commandLine().getOut().println(ApiToken.generate());
    }
}
